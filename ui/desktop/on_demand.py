"""The actions of the rooms that the first picture does without. Each is loaded when it is first asked for."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ui.desktop.exporting import actions as exporting
    from ui.desktop.groups import actions as groups
    from ui.desktop.importing import actions as importing
    from ui.desktop.laptops import actions as laptops
    from ui.desktop.paper import actions as paper
    from ui.desktop.phones import actions as phones
    from ui.desktop.safety import actions as safety
else:

    def __getattr__(room):
        match room:
            case "exporting":
                from ui.desktop.exporting import actions
            case "groups":
                from ui.desktop.groups import actions
            case "importing":
                from ui.desktop.importing import actions
            case "laptops":
                from ui.desktop.laptops import actions
            case "paper":
                from ui.desktop.paper import actions
            case "phones":
                from ui.desktop.phones import actions
            case "safety":
                from ui.desktop.safety import actions
            case _:
                raise AttributeError(room)
        return actions


__all__ = ["exporting", "groups", "importing", "laptops", "paper", "phones", "safety"]
