"""Tell from their form that one test is at least as strict as another."""

from kaluki.formulas.nodes import FALSE, TRUE, Node


def plainly_implies(strict: Node, loose: Node) -> bool:
    """Tell whether one test implies another. True is certain, but False may miss a proof."""
    if strict is loose or strict is FALSE or loose is TRUE:
        return True
    if loose.op == "and":
        return all(plainly_implies(strict, part) for part in loose.args)
    if strict.op == "or":
        return all(plainly_implies(part, loose) for part in strict.args)
    if strict.op == "and" and any(plainly_implies(part, loose) for part in strict.args):
        return True
    if loose.op == "or":
        return any(plainly_implies(strict, part) for part in loose.args)
    if strict.op != loose.op:
        return False
    if strict.op == "fact":
        return strict.args[0] is loose.args[0] and plainly_implies(strict.args[1], loose.args[1])
    if strict.op == "not":
        return plainly_implies(loose.args[0], strict.args[0])
    if strict.op in ("<", "<="):
        return _at_most(loose.args[0], strict.args[0]) and _at_most(strict.args[1], loose.args[1])
    return False


def _at_most(left: Node, right: Node) -> bool:
    return left is right or (left.op == right.op == "const" and left.args[0] <= right.args[0])
