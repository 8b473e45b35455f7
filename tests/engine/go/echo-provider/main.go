// The echo provider: a resource plugin for tests that owes nothing to the SDK under test.
//
// It accepts any token, so it can also be installed under another package's name. A resource's
// outputs are its inputs, a computed "arn" and a secret "token". These inputs steer it:
//
//	key        a change replaces the resource
//	delayMs    how long an operation takes
//	failOn     the operation that fails: check, create, update, delete, read, invoke, call, construct
//	failTimes  fail only that many tries
//
// ECHO_FAIL=<operation>:<name> fails an operation without any change of inputs. ECHO_CLOUD names
// the folder that holds the objects and the log; tests/support/cloud.py reads it.
//
// This file has the plugin's life cycle and its functions.
package main

import (
	"context"
	_ "embed"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"

	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/grpc"
	"google.golang.org/protobuf/types/known/emptypb"

	"pulumi-like/tests/engine/plugin"
)

//go:embed schema.json
var schema string

type provider struct {
	rpc.UnimplementedResourceProviderServer

	config    properties
	cancelled context.Context
	cancel    context.CancelFunc

	lock  sync.Mutex
	tries map[string]float64
}

func main() {
	p := &provider{tries: map[string]float64{}}
	p.cancelled, p.cancel = context.WithCancel(context.Background())
	plugin.Serve(func(server *grpc.Server) { rpc.RegisterResourceProviderServer(server, p) })
}

// GetPluginInfo gives the version in the name of the plugin's folder, whatever package it serves.
func (p *provider) GetPluginInfo(context.Context, *emptypb.Empty) (*rpc.PluginInfo, error) {
	folder := filepath.Base(filepath.Dir(os.Args[0]))
	if match := regexp.MustCompile(`^resource-.+-v(\d+\.\d+\.\d+.*)$`).FindStringSubmatch(folder); match != nil {
		return &rpc.PluginInfo{Version: match[1]}, nil
	}
	return &rpc.PluginInfo{}, nil
}

func (p *provider) GetSchema(context.Context, *rpc.GetSchemaRequest) (*rpc.GetSchemaResponse, error) {
	return &rpc.GetSchemaResponse{Schema: schema}, nil
}

func (p *provider) Configure(_ context.Context, req *rpc.ConfigureRequest) (*rpc.ConfigureResponse, error) {
	p.config = req.Args.AsMap()
	return &rpc.ConfigureResponse{
		AcceptSecrets: true, AcceptResources: true, AcceptOutputs: true, SupportsPreview: true,
	}, nil
}

func (p *provider) Cancel(context.Context, *emptypb.Empty) (*emptypb.Empty, error) {
	p.cancel()
	return &emptypb.Empty{}, nil
}

func (p *provider) Invoke(_ context.Context, req *rpc.InvokeRequest) (*rpc.InvokeResponse, error) {
	result := req.Args.AsMap()
	if err := p.perform(operation{Op: "invoke", Name: req.Tok, Inputs: result}); err != nil {
		return nil, err
	}
	switch {
	case strings.HasSuffix(req.Tok, ":getSecret"):
		result = properties{"value": secret("s3cret")}
	case strings.HasSuffix(req.Tok, ":getConfig"):
		result = p.config
	}
	return &rpc.InvokeResponse{Return: encode(result)}, nil
}
