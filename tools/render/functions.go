package main

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"function-gke/test/support/tool"
)

// functions are the running functions, and the manifests that lead render to them.
type functions struct {
	manifests []object
	stops     []func()
}

// start builds and starts each function in a file, in place of its package.
func (f *functions) start(ctx context.Context, file string) error {
	manifests, err := readObjects(file)
	if err != nil {
		return err
	}
	for _, manifest := range manifests {
		command, err := build(ctx, manifest.GetName())
		if err != nil {
			return err
		}
		address, err := f.serve(ctx, command)
		if err != nil {
			return fmt.Errorf("cannot start %s: %w", manifest.GetName(), err)
		}
		fmt.Fprintf(os.Stderr, "Started %s on %s.\n", manifest.GetName(), address)
		manifest.SetAnnotations(map[string]string{
			"render.crossplane.io/runtime":                    "Development",
			"render.crossplane.io/runtime-development-target": address,
		})
	}
	f.manifests = manifests
	return nil
}

func (f *functions) stop() {
	for _, stop := range f.stops {
		stop()
	}
}

// buildable has this function, and those that tools/ pins.
var buildable = []string{"function-gke", "function-go-templating", "function-patch-and-transform", "function-environment-configs"}

// build returns the command line of a function.
func build(ctx context.Context, name string) ([]string, error) {
	if !slices.Contains(buildable, name) {
		return nil, fmt.Errorf("cannot build the function %q; in functions.yaml and in the pipeline, remove it or rename it to one of %s", name, strings.Join(buildable, ", "))
	}
	if name != "function-gke" {
		path, err := tool.Pinned(ctx, name)
		return []string{path}, err
	}
	fmt.Fprintf(os.Stderr, "Building %s. The first time takes a minute or two.\n", name)
	path, err := tool.Function(ctx)
	return []string{path, "--metrics-address="}, err
}

// serve starts a function, and returns its address once it listens.
func (f *functions) serve(ctx context.Context, command []string) (string, error) {
	address, err := freeAddress()
	if err != nil {
		return "", err
	}

	var log bytes.Buffer
	cmd := exec.CommandContext(ctx, command[0], append(command[1:], "--insecure", "--address="+address)...)
	cmd.Stdout, cmd.Stderr = &log, &log
	if err := cmd.Start(); err != nil {
		return "", err
	}
	exited := make(chan struct{})
	go func() {
		_ = cmd.Wait()
		close(exited)
	}()
	f.stops = append(f.stops, func() {
		_ = cmd.Process.Kill()
		<-exited
	})

	for deadline := time.After(2 * time.Minute); ; {
		select {
		case <-exited:
			return "", fmt.Errorf("%s: %s", cmd.ProcessState, &log)
		case <-deadline:
			return "", fmt.Errorf("nothing listens on %s", address)
		case <-time.After(20 * time.Millisecond):
		}
		if conn, err := net.Dial("tcp", address); err == nil {
			return address, conn.Close()
		}
	}
}

func freeAddress() (string, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return "", err
	}
	defer listener.Close()
	return listener.Addr().String(), nil
}
