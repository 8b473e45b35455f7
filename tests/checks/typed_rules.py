"""Rules for the type checkers to read. Each line that they must report is marked."""

import pulumi_random as random

from pulumi_like import CheckedResource, CheckedStack, Selected, check, check_stack, transform


@transform(random.RandomPassword)
def defaults(r: Selected[random.RandomPasswordArgs]) -> None:
    r.props.length = 20
    r.props.keepers = {"team": "payments"}
    r.opts.protect = True
    r.props.length = "big"  # mistake
    r.props.lenght = 20  # mistake
    r.opts.protected = True  # mistake


@check(random.RandomPassword, id="R-1")
def plain(r: Selected[random.RandomPasswordArgs]) -> None:
    if r.props.special:
        r.reject("has special characters")
    if r.props.specail:  # mistake
        r.warn("has special characters")


@check(random.RandomPassword, id="R-2")
def in_a_component(r: CheckedResource[random.RandomPasswordArgs]) -> None:
    if r.parent is None and r.props.upper:
        r.reject("has no parent")
    if r.props.uper:  # mistake
        r.rejects("has no parent")  # mistake


@transform
def untyped(r: Selected) -> None:
    r.props.anything = r.get("other.thing")


@check_stack(id="R-4")
def no_pets(stack: CheckedStack) -> None:
    for pet in stack.all(random.RandomPet):
        pet.reject(f"{pet.urn} {pet.dependencies[0].name} {pet.props.prefix}")
        pet.reject(pet.dependancies)  # mistake


check(random.RandomPassword, id="R-3", severity="fatal")  # mistake
