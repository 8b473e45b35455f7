"""What to write instead, by a piece of the message that Python or a library gives."""

_USE_RUN = (
    "A program already runs in an event loop. Use pulumi_like.run(main) instead of "
    "asyncio.run(main()) or a loop of your own."
)
REMEDIES = {
    "asyncio.run() cannot be called from a running event loop": _USE_RUN,
    "Runner.run() cannot be called from a running event loop": _USE_RUN,
    "Cannot run the event loop while another loop is running": _USE_RUN,
    "Output can't be used in 'await' expression": "Write `await output.future()`.",
    "'Output' object can't be awaited": "Write `await output.future()`.",
    "'Output' object is not callable": "Call it inside .apply(), or through pulumi_like.lift().",
    "Output is not JSON serializable": "Write Output.json_dumps(data).",
    "bool or None, not Output": "Write Output.json_dumps(data).",
    "represent an object', <Output": "Write pulumi_like.lift(yaml.safe_dump)(data).",
    "str instance, Output found": 'Write pulumi_like.lift(",".join)(parts).',
    "can only join an iterable": 'For an Output, write pulumi_like.lift(",".join)(parts).',
}
