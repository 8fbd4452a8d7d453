"""A layout read back as Discord would send its clicks."""

from cogs.ui.components import ids


def clicks(layout):
    """Every label with what choosing it asks for, in a layout that Discord would take."""
    assert len(layout.rows) <= 5
    found = {}
    for row in layout.rows:
        assert 1 <= len(row) <= (1 if "options" in row[0] else 5)
        for control in row:
            assert len(control["custom_id"]) <= 100
            assert len(control.get("options", ())) <= 25
            for option in control.get("options") or [control]:
                values = [option["value"]] if "value" in option else []
                draft = layout.ids.drafts.get(ids.draft_key(control["custom_id"], values))
                asked = ids.read(control["custom_id"], values, draft).asked
                found.setdefault(option["label"], []).append(asked)
    return found
