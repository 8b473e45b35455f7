// A stand-in for the stock Python language host, which no package registry carries.
//
// It generates code with the library that the stock host calls, and runs programs and plugins on
// the official SDK, with the interpreter in PULUMI_PYTHON_CMD. It has no toolchains: it installs
// nothing, and links through requirements.txt alone.
//
// This file has the plugin's life cycle.
package main

import (
	"context"
	"os"

	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/emptypb"

	"pulumi-like/tests/engine/plugin"
)

type host struct {
	rpc.UnimplementedLanguageRuntimeServer
}

func main() {
	plugin.Serve(func(server *grpc.Server) { rpc.RegisterLanguageRuntimeServer(server, &host{}) })
}

func (h *host) GetPluginInfo(context.Context, *emptypb.Empty) (*rpc.PluginInfo, error) {
	return &rpc.PluginInfo{}, nil
}

func (h *host) InstallDependencies(*rpc.InstallDependenciesRequest, rpc.LanguageRuntime_InstallDependenciesServer) error {
	return nil
}

// GetRequiredPackages reports the package in STAND_IN_PACKAGE, if any, as the stock host reports
// installed provider SDKs. The engine acts differently when a program needs no package at all.
func (h *host) GetRequiredPackages(context.Context, *rpc.GetRequiredPackagesRequest) (*rpc.GetRequiredPackagesResponse, error) {
	response := &rpc.GetRequiredPackagesResponse{}
	if name := os.Getenv("STAND_IN_PACKAGE"); name != "" {
		response.Packages = []*rpc.PackageDependency{{Kind: "resource", Name: name}}
	}
	return response, nil
}
