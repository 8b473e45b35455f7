"""Pulumi's ResourceProvider protocol. Only `server` imports grpc."""
