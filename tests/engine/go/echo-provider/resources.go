// The life cycle of custom resources.
package main

import (
	"context"
	"reflect"
	"slices"

	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
	"google.golang.org/protobuf/types/known/emptypb"
)

func outputsOf(name string, inputs properties) properties {
	return merged(properties{"arn": "arn:echo:" + name, "token": secret("token-" + name)}, inputs)
}

func (p *provider) Check(_ context.Context, req *rpc.CheckRequest) (*rpc.CheckResponse, error) {
	response := &rpc.CheckResponse{Inputs: req.News}
	if err := p.perform(operation{Op: "check", Name: req.Name, URN: req.Urn, Inputs: req.News.AsMap()}); err != nil {
		response.Failures = []*rpc.CheckFailure{{Reason: err.Error()}}
	}
	return response, nil
}

// Diff leaves it to the engine to compare inputs, unless the key changed.
func (p *provider) Diff(_ context.Context, req *rpc.DiffRequest) (*rpc.DiffResponse, error) {
	before, after := plain(req.OldInputs.AsMap()["key"]), plain(req.News.AsMap()["key"])
	if reflect.DeepEqual(before, after) || slices.Contains(req.IgnoreChanges, "key") {
		return &rpc.DiffResponse{Changes: rpc.DiffResponse_DIFF_UNKNOWN}, nil
	}
	key := []string{"key"}
	return &rpc.DiffResponse{Changes: rpc.DiffResponse_DIFF_SOME, Diffs: key, Replaces: key}, nil
}

func (p *provider) Create(_ context.Context, req *rpc.CreateRequest) (*rpc.CreateResponse, error) {
	inputs := req.Properties.AsMap()
	id := req.Name + "-id"
	if key := text(inputs["key"]); key != "" {
		id += "-" + key
	}
	err := p.perform(operation{Op: "create", Name: req.Name, URN: req.Urn, ID: id, Inputs: inputs, Preview: req.Preview})
	if err != nil {
		return nil, err
	}
	if req.Preview {
		pending := properties{"arn": unknown, "token": secret(unknown)}
		return &rpc.CreateResponse{Properties: encode(merged(pending, inputs))}, nil
	}
	outputs := outputsOf(req.Name, inputs)
	return &rpc.CreateResponse{Id: id, Properties: encode(outputs)}, store(id, outputs)
}

func (p *provider) Update(_ context.Context, req *rpc.UpdateRequest) (*rpc.UpdateResponse, error) {
	inputs := req.News.AsMap()
	err := p.perform(operation{Op: "update", Name: req.Name, URN: req.Urn, ID: req.Id, Inputs: inputs, Preview: req.Preview})
	outputs := outputsOf(req.Name, inputs)
	if err == nil && !req.Preview {
		err = store(req.Id, outputs)
	}
	return &rpc.UpdateResponse{Properties: encode(outputs)}, err
}

func (p *provider) Delete(_ context.Context, req *rpc.DeleteRequest) (*emptypb.Empty, error) {
	err := p.perform(operation{Op: "delete", Name: req.Name, URN: req.Urn, ID: req.Id, Inputs: req.OldInputs.AsMap()})
	if err == nil {
		err = remove(req.Id)
	}
	return &emptypb.Empty{}, err
}

func (p *provider) Read(_ context.Context, req *rpc.ReadRequest) (*rpc.ReadResponse, error) {
	err := p.perform(operation{Op: "read", Name: req.Name, URN: req.Urn, ID: req.Id, Inputs: req.Properties.AsMap()})
	if err != nil {
		return nil, err
	}
	outputs, err := load(req.Id)
	if outputs == nil {
		return &rpc.ReadResponse{}, err
	}
	inputs := merged(outputs, nil)
	delete(inputs, "arn")
	delete(inputs, "token")
	return &rpc.ReadResponse{Id: req.Id, Properties: encode(outputs), Inputs: encode(inputs)}, nil
}
