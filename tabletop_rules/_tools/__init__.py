"""Code shared by records, scenarios, simulation, exact odds and the command line, not by rules."""
