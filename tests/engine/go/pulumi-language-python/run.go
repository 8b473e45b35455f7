// Running programs and plugins on the official SDK.
package main

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"

	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
)

//go:embed launch.py
var launcher string

// The launcher's exit code for an error that it has already logged.
const reported = 32

func interpreter(ctx context.Context, args ...string) *exec.Cmd {
	name := cmp.Or(os.Getenv("PULUMI_PYTHON_CMD"), "python3")
	return exec.CommandContext(ctx, name, append([]string{"-u"}, args...)...)
}

func exitCode(command *exec.Cmd) (int, error) {
	err := command.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode(), nil
	}
	return 0, err
}

func variable(name string, value any) string {
	data, _ := json.Marshal(value) // Strings, numbers and collections of them always encode.
	return name + "=" + string(data)
}

func (h *host) Run(ctx context.Context, req *rpc.RunRequest) (*rpc.RunResponse, error) {
	program := filepath.Join(req.Info.ProgramDirectory, req.Info.EntryPoint)
	command := interpreter(ctx, append([]string{"-c", launcher, program}, req.Args...)...)
	command.Dir, command.Stdout, command.Stderr = req.Pwd, os.Stdout, os.Stderr
	command.Env = append(os.Environ(), variable("STAND_IN_SETTINGS", map[string]any{
		"monitor": req.MonitorAddress, "engine": os.Args[len(os.Args)-1],
		"project": req.Project, "stack": req.Stack, "organization": req.Organization,
		"parallel": req.Parallel, "dry_run": req.DryRun, "root_directory": req.Info.RootDirectory,
	}))
	if len(req.Config) > 0 {
		command.Env = append(command.Env, variable("PULUMI_CONFIG", req.Config))
	}
	if len(req.ConfigSecretKeys) > 0 {
		command.Env = append(command.Env, variable("PULUMI_CONFIG_SECRET_KEYS", req.ConfigSecretKeys))
	}
	code, err := exitCode(command)
	if code == 0 || code == reported {
		return &rpc.RunResponse{Bail: code == reported}, err
	}
	return &rpc.RunResponse{Error: fmt.Sprintf("the program exited with code %d", code)}, nil
}

type writer func([]byte) error

func (w writer) Write(data []byte) (int, error) { return len(data), w(data) }

func (h *host) RunPlugin(req *rpc.RunPluginRequest, stream rpc.LanguageRuntime_RunPluginServer) error {
	var lock sync.Mutex
	send := func(response *rpc.RunPluginResponse) error {
		lock.Lock()
		defer lock.Unlock()
		return stream.Send(response)
	}
	command := interpreter(stream.Context(), append([]string{req.Info.ProgramDirectory}, req.Args...)...)
	command.Dir, command.Env = req.Pwd, append(os.Environ(), req.Env...)
	command.Stdout = writer(func(data []byte) error {
		return send(&rpc.RunPluginResponse{Output: &rpc.RunPluginResponse_Stdout{Stdout: data}})
	})
	command.Stderr = writer(func(data []byte) error {
		return send(&rpc.RunPluginResponse{Output: &rpc.RunPluginResponse_Stderr{Stderr: data}})
	})
	code, err := exitCode(command)
	if err != nil {
		return err
	}
	return send(&rpc.RunPluginResponse{Output: &rpc.RunPluginResponse_Exitcode{Exitcode: int32(code)}})
}
