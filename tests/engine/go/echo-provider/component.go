// The remote component Group, which has one child, and its method.
package main

import (
	"context"
	"strings"

	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"

	"pulumi-like/tests/engine/plugin"
)

func (p *provider) Construct(ctx context.Context, req *rpc.ConstructRequest) (*rpc.ConstructResponse, error) {
	inputs := req.Inputs.AsMap()
	if err := p.perform(operation{Op: "construct", Name: req.Name, Inputs: inputs}); err != nil {
		return nil, err
	}
	connection, err := plugin.Dial(req.MonitorEndpoint)
	if err != nil {
		return nil, err
	}
	defer connection.Close()
	monitor := rpc.NewResourceMonitorClient(connection)

	group, err := monitor.RegisterResource(ctx, groupRequest(req))
	if err != nil {
		return nil, err
	}
	child, err := monitor.RegisterResource(ctx, childRequest(req, group.Urn))
	if err != nil {
		return nil, err
	}
	made := child.Object.AsMap()
	outputs := encode(properties{"value": made["value"], "childArn": made["arn"]})
	_, err = monitor.RegisterResourceOutputs(ctx, &rpc.RegisterResourceOutputsRequest{Urn: group.Urn, Outputs: outputs})
	onChild := &rpc.ConstructResponse_PropertyDependencies{Urns: []string{child.Urn}}
	return &rpc.ConstructResponse{
		Urn:               group.Urn,
		State:             outputs,
		StateDependencies: map[string]*rpc.ConstructResponse_PropertyDependencies{"value": onChild, "childArn": onChild},
	}, err
}

func groupRequest(req *rpc.ConstructRequest) *rpc.RegisterResourceRequest {
	return &rpc.RegisterResourceRequest{
		Type: req.Type, Name: req.Name, Parent: req.Parent, Object: req.Inputs,
		Providers: req.Providers, Dependencies: req.Dependencies, Aliases: req.Aliases, AliasSpecs: true,
		Protect: req.Protect, RetainOnDelete: req.RetainOnDelete, DeletedWith: req.DeletedWith,
		AcceptSecrets: true, AcceptResources: true,
	}
}

func childRequest(req *rpc.ConstructRequest, parent string) *rpc.RegisterResourceRequest {
	pkg, _, _ := strings.Cut(req.Type, ":")
	child := &rpc.RegisterResourceRequest{
		Type: pkg + ":index:Thing", Name: req.Name + "-child", Parent: parent, Custom: true, Object: req.Inputs,
		PropertyDependencies: map[string]*rpc.RegisterResourceRequest_PropertyDependencies{},
		AcceptSecrets:        true, AcceptResources: true, SupportsPartialValues: true,
	}
	for name := range req.Inputs.GetFields() {
		urns := req.InputDependencies[name].GetUrns()
		child.PropertyDependencies[name] = &rpc.RegisterResourceRequest_PropertyDependencies{Urns: urns}
		child.Dependencies = append(child.Dependencies, urns...)
	}
	return child
}

func (p *provider) Call(_ context.Context, req *rpc.CallRequest) (*rpc.CallResponse, error) {
	args := req.Args.AsMap()
	receiver, _ := args["__self__"].(properties)
	urn := text(receiver["urn"])
	parts := strings.SplitN(urn, "::", 4)
	name := parts[len(parts)-1]
	if err := p.perform(operation{Op: "call", Name: name, URN: urn, Inputs: args}); err != nil {
		return nil, err
	}
	return &rpc.CallResponse{
		Return:             encode(properties{"text": text(args["prefix"]) + name}),
		ReturnDependencies: map[string]*rpc.CallResponse_ReturnDependencies{"text": {Urns: []string{urn}}},
	}, nil
}
