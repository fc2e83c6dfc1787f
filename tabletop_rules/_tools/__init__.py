"""What records, scenarios, simulation, exact odds and the command line share. No rule needs it."""
