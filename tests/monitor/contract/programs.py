"""Seeded random programs. This file is copied into a project, and runs there on either monitor.

Every transform writes into the `trace` input its own name and what it saw, so that the order of
transforms, and what came before them, shows in the result.
"""

import random

import pulumi_like as pulumi

THING = "echo:index:Thing"


class Thing(pulumi.CustomResource):
    def __init__(self, name, inputs, opts):
        super().__init__(THING, name, {"arn": None, "token": None, **inputs}, opts)


class Box(pulumi.ComponentResource):
    def __init__(self, name, opts):
        super().__init__("test:index:Box", name, None, opts)


class Program:
    def __init__(self, seed):
        self.prefix, self.random = f"p{seed}-", random.Random(seed)
        self.things, self.parents, self.providers = [], [], []

    def chance(self, probability):
        return self.random.random() < probability

    def some(self, items):
        return self.random.sample(items, min(len(items), self.random.randint(1, 2)))

    def register_stack_transforms(self):
        for number in range(self.random.randint(0, 2)):
            pulumi.runtime.register_resource_transform(self.transform(f"stack-{number}"))

    def declare(self):
        for number in range(self.random.randint(4, 9)):
            step = self.random.choice(
                [self.thing] * 5 + [self.box] * 2 + [self.provider, self.read]
            )
            step(f"{self.prefix}{number}")
        pulumi.export(self.prefix, {"value": self.value(), "count": len(self.things)})

    def thing(self, name):
        inputs = {key: self.value() for key in self.some(["value", "size", "tags"])}
        thing = Thing(name, inputs, self.options(name, custom=True))
        self.things.append(thing)
        self.parents.append(thing)

    def box(self, name):
        box = Box(name, self.options(name, custom=False))
        box.register_outputs({"value": self.value()})
        self.parents.append(box)

    def provider(self, name):
        inputs = {"region": self.random.choice([name, pulumi.Output.secret(name)])}
        opts = pulumi.ResourceOptions(version="1.0.0" if self.chance(0.5) else None)
        self.providers.append(pulumi.ProviderResource("echo", name, inputs, opts))

    def read(self, name):
        parent = self.random.choice([None, *self.parents])
        opts = pulumi.ResourceOptions(id="existing", parent=parent)
        self.parents.append(Thing(name, {}, opts))

    def value(self, depth=0):
        makers = [lambda: self.random.choice(["text", 5432, 0.5, False, ""])] * 2
        makers.append(lambda: pulumi.Output.secret("hidden"))
        if depth < 2:
            makers.append(lambda: [self.value(depth + 1), self.value(depth + 1)])
            makers.append(lambda: {"key": self.value(depth + 1)})
            makers.append(lambda: self.invoke(self.value(2)))
        if self.things:
            source = self.random.choice(self.things)
            makers += [lambda: source.arn, lambda: source.token, lambda: source.id.apply(str.upper)]
        return self.random.choice(makers)()

    def invoke(self, value):
        result = pulumi.runtime.invoke_output("echo:index:echo", {"value": value})
        return result.apply(lambda returned: returned["value"])

    def options(self, name, custom):
        pick, opts = self.random.choice, pulumi.ResourceOptions()
        if self.parents and self.chance(0.7):
            opts.parent = pick(self.parents)
        for flag in ("protect", "retain_on_delete"):
            setattr(opts, flag, pick([None, None, None, True, False]))
        if self.things and self.chance(0.3):
            opts.depends_on = self.some(self.things)
        if self.things and self.chance(0.15):
            opts.deleted_with = pick(self.things)
        if self.providers and self.chance(0.35):
            if custom or self.chance(0.5):
                opts.provider = pick(self.providers)
            else:
                opts.providers = [pick(self.providers)]
        if custom and self.chance(0.4):
            opts.additional_secret_outputs = self.some(["arn", "value", "size"])
            opts.ignore_changes, opts.replace_on_changes = self.some(["size", "tags"]), ["value"]
            opts.custom_timeouts = pulumi.CustomTimeouts(create="5m")
        if custom and self.chance(0.2):
            opts.version, opts.hide_diffs = "1.0.0", ["tags"]
        opts.transforms = [self.transform(f"{name}-own-{n}") for n in range(pick([0, 0, 1, 2]))]
        return opts

    def transform(self, label):
        def transform(args):
            if not args.name.startswith(self.prefix) or args.type_ != THING:
                return None
            # Transforms run in no fixed order across resources, so each throws its own dice.
            dice, props, opts = random.Random(f"{label} {args.name}"), dict(args.props), args.opts
            earlier = [t for t in self.things if t.pulumi_resource_name < args.name]
            seen = f"{label}: protect={opts.protect} retain={opts.retain_on_delete}"
            props["trace"] = [*props.get("trace", []), seen]
            if dice.random() < 0.2:
                props["size"] = pulumi.Output.secret(props.get("size", 1))
            if earlier and dice.random() < 0.2:
                props["value"] = dice.choice(earlier).arn
            if earlier and dice.random() < 0.2:
                extra = pulumi.ResourceOptions(depends_on=[dice.choice(earlier)])
                opts = pulumi.ResourceOptions.merge(opts, extra)
            if dice.random() < 0.2:
                opts.protect = dice.random() < 0.5
            if dice.random() < 0.1:
                opts.ignore_changes = [*(opts.ignore_changes or []), "trace"]
            return pulumi.ResourceTransformResult(props, opts)

        return transform


def run(seeds):
    programs = [Program(seed) for seed in seeds]
    for program in programs:
        program.register_stack_transforms()
    for program in programs:
        program.declare()
