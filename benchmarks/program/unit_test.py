"""Prints the CPU seconds of one unit test: `unit_test.py official|ours RESOURCES TESTS`."""

import statistics
import sys
import time

contender, count, tests = sys.argv[1], int(sys.argv[2]), int(sys.argv[3])

if contender == "ours":
    from pulumi_like import compat, testing

    compat.install()
    import work

    def test():
        stack = testing.run(lambda: work.flat(count))
        assert len(stack.resources) == count
        assert stack.resources[-1].outputs["enabled"] is True

else:
    import pulumi
    import work

    class Mocks(pulumi.runtime.Mocks):
        def new_resource(self, args):
            return f"{args.name}-id", args.inputs

        def call(self, args):
            return {}

    def test():
        seen = []
        pulumi.runtime.set_mocks(Mocks())
        pulumi.runtime.test(lambda: work.flat(count)[-1].enabled.apply(seen.append))()
        assert seen == [True]


times = []
for _ in range(tests):
    start = time.process_time()
    test()
    times.append(time.process_time() - start)
print(statistics.median(times))
