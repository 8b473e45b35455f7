"""A pack of bare grpcio that parses no request, judges nothing and lacks Remediate."""

import sys

sys.path.append("..")

from concurrent.futures import ThreadPoolExecutor

import grpc
from conditions import cpu_so_far

from pulumi_like._protocol import pb_analyzer as pb


def answer(method):
    if method == "GetAnalyzerInfo":
        return pb.AnalyzerInfo(name="bench").SerializeToString()
    if method == "AnalyzeStack":
        last = {"policyName": "cpu", "policyPackName": "bench", "message": cpu_so_far()}
        return pb.AnalyzeResponse(diagnostics=[last]).SerializeToString()
    return b""


handlers = {
    method: grpc.unary_unary_rpc_method_handler(lambda *_, method=method: answer(method))
    for method in pb.SERVICES["Analyzer"]
    if method != "Remediate"
}
service = grpc.method_handlers_generic_handler("pulumirpc.Analyzer", handlers)
server = grpc.server(ThreadPoolExecutor(1), [service])
port = server.add_insecure_port("127.0.0.1:0")
server.start()
print(port)
server.wait_for_termination()
