// Code generation, through Pulumi's library.
package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/pulumi/pulumi/pkg/v3/codegen/hcl2/syntax"
	"github.com/pulumi/pulumi/pkg/v3/codegen/pcl"
	"github.com/pulumi/pulumi/pkg/v3/codegen/python"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
	"github.com/pulumi/pulumi/sdk/v3/go/common/workspace"
	rpc "github.com/pulumi/pulumi/sdk/v3/proto/go"
)

// withLoader lends a loader that fetches schemas from the engine.
func withLoader(target string, use func(schema.ReferenceLoader) error) error {
	client, err := schema.NewLoaderClient(target)
	if err != nil {
		return err
	}
	defer client.Close()
	return use(schema.NewCachedLoader(client))
}

// failure turns diagnostics into an error if any of them is one. Warnings are dropped.
func failure(diagnostics hcl.Diagnostics, err error) error {
	if err == nil && diagnostics.HasErrors() {
		return diagnostics
	}
	return err
}

func bindOptions(strict bool) []pcl.BindOption {
	options := []pcl.BindOption{pcl.PreferOutputVersionedInvokes}
	if !strict {
		options = append(options, pcl.NonStrictBindOptions()...)
	}
	return options
}

func writeFiles(folder string, files map[string][]byte) error {
	for name, content := range files {
		path := filepath.Join(folder, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, content, 0o644)); err != nil {
			return err
		}
	}
	return nil
}

func (h *host) GeneratePackage(_ context.Context, req *rpc.GeneratePackageRequest) (*rpc.GeneratePackageResponse, error) {
	return &rpc.GeneratePackageResponse{}, withLoader(req.LoaderTarget, func(loader schema.ReferenceLoader) error {
		var spec schema.PackageSpec
		if err := json.Unmarshal([]byte(req.Schema), &spec); err != nil {
			return err
		}
		pkg, diagnostics, err := schema.BindSpec(spec, loader, schema.ValidationOptions{AllowDanglingReferences: true})
		if err := failure(diagnostics, err); err != nil {
			return err
		}
		files, err := python.GeneratePackage("pulumi-language-python", pkg, req.ExtraFiles, loader)
		if err != nil {
			return err
		}
		return writeFiles(req.Directory, files)
	})
}

func (h *host) GenerateProject(_ context.Context, req *rpc.GenerateProjectRequest) (*rpc.GenerateProjectResponse, error) {
	return &rpc.GenerateProjectResponse{}, withLoader(req.LoaderTarget, func(loader schema.ReferenceLoader) error {
		var project workspace.Project
		if err := json.Unmarshal([]byte(req.Project), &project); err != nil {
			return err
		}
		program, diagnostics, err := pcl.BindDirectory(req.SourceDirectory, loader, bindOptions(req.Strict)...)
		if err := failure(diagnostics, err); err != nil {
			return err
		}
		return python.GenerateProject(req.TargetDirectory, project, program, req.LocalDependencies, "", "")
	})
}

func (h *host) GenerateProgram(_ context.Context, req *rpc.GenerateProgramRequest) (*rpc.GenerateProgramResponse, error) {
	response := &rpc.GenerateProgramResponse{}
	err := withLoader(req.LoaderTarget, func(loader schema.ReferenceLoader) error {
		parser := syntax.NewParser()
		for name, source := range req.Source {
			if err := parser.ParseFile(strings.NewReader(source), name); err != nil {
				return err
			}
		}
		program, diagnostics, err := pcl.BindProgram(parser.Files, loader, bindOptions(req.Strict)...)
		if err := failure(parser.Diagnostics.Extend(diagnostics), err); err != nil {
			return err
		}
		response.Source, diagnostics, err = python.GenerateProgram(program)
		return failure(diagnostics, err)
	})
	return response, err
}

// Link adds each package's folder to the program's requirements.txt.
func (h *host) Link(_ context.Context, req *rpc.LinkRequest) (*rpc.LinkResponse, error) {
	path := filepath.Join(req.Info.ProgramDirectory, "requirements.txt")
	content, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	lines := strings.FieldsFunc(string(content), func(r rune) bool { return r == '\n' })
	response := &rpc.LinkResponse{}
	for _, linked := range req.Packages {
		if !slices.Contains(lines, linked.Path) {
			lines = append(lines, linked.Path)
		}
		name := linked.Package.GetName()
		if derived := linked.Package.GetParameterization(); derived != nil {
			name = derived.Name
		}
		response.ImportInstructions += fmt.Sprintf("  import %s\n", python.PyPack("", name))
	}
	return response, os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o644)
}
