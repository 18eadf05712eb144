"""A Griffe extension that shows the comment beside a field as its entry in the API reference."""

import griffe


class FieldComments(griffe.Extension):
    def on_attribute_instance(self, *, attr: griffe.Attribute, **_: object) -> None:
        comment = attr.lines[-1].partition("  # ")[2] if attr.lines else ""
        if comment and attr.docstring is None and not comment.startswith(("noqa", "type:")):
            attr.docstring = griffe.Docstring(comment, parent=attr)
