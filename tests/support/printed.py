"""A sheet's figures in a line of text, to compare with those printed on its card."""


def body(sheet):
    return f"{sheet.speed} {sheet.health} {sheet.defense}"


def arms(sheet):
    surges = ", ".join(map(_surge, sheet.attack.surges))
    abilities = ", ".join(sorted(ability.name for ability in sheet.abilities))
    return f"{sheet.attack.type} {sheet.attack.dice} | {surges} | {abilities}".strip()


def attributes(sheet):
    return sheet.might, sheet.knowledge, sheet.willpower, sheet.awareness


def _surge(surge):
    numbers = ("damage", "range", "pierce", "mend")
    words = [f"{number} {getattr(surge, number)}" for number in numbers if getattr(surge, number)]
    if surge.condition:
        words.append(surge.condition)
    if surge.cost > 1:
        words.append(f"for {surge.cost}")
    return surge.name or " ".join(words)
