"""Results that are tables of text."""

from html import escape


class ShownAsText:
    """A notebook shows this as `str()` lays it out."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        # JupyterLab gives a bare <pre> the page's own font, which would break the columns.
        return f'<pre style="font-family: monospace">{escape(str(self))}</pre>'
