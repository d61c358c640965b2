package compat

import (
	"context"
	"net"
	"os/exec"
	"syscall"
	"testing"
	"time"

	"function-gke/test/support/prototest"

	fnv1 "github.com/crossplane/function-sdk-go/proto/v1"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/protobuf/proto"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// A function is the binary, serving on loopback.
type function struct {
	cmd            *exec.Cmd
	client         fnv1.FunctionRunnerServiceClient
	metricsAddress string
}

// start names no command, as Crossplane doesn't.
func start(t *testing.T) function {
	t.Helper()
	// The build comes first, so that the ports aren't left free for long.
	cmd := command(t, "--insecure")
	address, metricsAddress := freeAddresses(t)
	cmd.Args = append(cmd.Args, "--address="+address, "--metrics-address="+metricsAddress)
	cmd.Stderr = t.Output()
	check(t, cmd.Start())
	t.Cleanup(func() { _ = cmd.Wait() }) // The test's context has killed it.

	conn, err := grpc.NewClient(address, grpc.WithTransportCredentials(insecure.NewCredentials()), grpc.WithConnectParams(grpc.ConnectParams{
		Backoff:           backoff.Config{BaseDelay: 20 * time.Millisecond, Multiplier: 1.5, MaxDelay: time.Second},
		MinConnectTimeout: time.Minute,
	}))
	check(t, err)
	t.Cleanup(func() { _ = conn.Close() })
	f := function{cmd: cmd, client: fnv1.NewFunctionRunnerServiceClient(conn), metricsAddress: metricsAddress}
	f.call(t, &fnv1.RunFunctionRequest{})
	return f
}

func freeAddresses(t *testing.T) (string, string) {
	t.Helper()
	var addresses [2]string
	for i := range addresses {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		check(t, err)
		defer listener.Close()
		addresses[i] = listener.Addr().String()
	}
	return addresses[0], addresses[1]
}

// terminate stops the function as Kubernetes does, and returns its exit code.
func (f function) terminate(t *testing.T) int {
	t.Helper()
	check(t, f.cmd.Process.Signal(syscall.SIGTERM))
	_ = f.cmd.Wait() // The code says as much.
	return f.cmd.ProcessState.ExitCode()
}

func (f function) call(t *testing.T, req *fnv1.RunFunctionRequest) *fnv1.RunFunctionResponse {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	rsp, err := f.client.RunFunction(ctx, req, grpc.WaitForReady(true))
	check(t, err)
	return rsp
}

// A step is one reconcile of a composite. Resources are by their names in the Composition.
type step struct {
	input, desired, observed object
	// others is the rest of the fleet.
	others object
}

// reconcile calls until two responses in a row require the same.
func (f function) reconcile(t *testing.T, s step) *fnv1.RunFunctionResponse {
	t.Helper()
	composite := object{"apiVersion": "example.org/v1", "kind": "XCluster", "metadata": object{"name": "orders", "uid": "orders-uid"}}
	req := &fnv1.RunFunctionRequest{
		Meta:     &fnv1.RequestMeta{Capabilities: []fnv1.Capability{fnv1.Capability_CAPABILITY_CAPABILITIES, fnv1.Capability_CAPABILITY_REQUIRED_RESOURCES}},
		Input:    prototest.Struct(t, s.input),
		Observed: &fnv1.State{Composite: &fnv1.Resource{Resource: prototest.Struct(t, composite)}, Resources: toResources(t, s.observed)},
		Desired:  &fnv1.State{Resources: toResources(t, s.desired)},
	}
	var required *fnv1.Requirements
	for range 5 {
		rsp := f.call(t, req)
		if proto.Equal(rsp.GetRequirements(), required) {
			return rsp
		}
		required = rsp.GetRequirements()
		req.Context, req.RequiredResources = rsp.GetContext(), map[string]*fnv1.Resources{}
		for key, selector := range required.GetResources() {
			req.RequiredResources[key] = &fnv1.Resources{Items: append(selected(t, selector, s.observed), selected(t, selector, s.others)...)}
		}
	}
	t.Fatal("the requirements didn't settle in five calls")
	return nil
}

func selected(t *testing.T, selector *fnv1.ResourceSelector, resources object) []*fnv1.Resource {
	t.Helper()
	var items []*fnv1.Resource
	for _, resource := range resources {
		u, name := view(resource), selector.GetMatchName()
		if u.GetAPIVersion() == selector.GetApiVersion() && u.GetKind() == selector.GetKind() && (name == "" || name == u.GetName()) {
			items = append(items, &fnv1.Resource{Resource: prototest.Struct(t, u.Object)})
		}
	}
	return items
}

// written returns a response's desired resources.
func written(rsp *fnv1.RunFunctionResponse) object {
	resources := object{}
	for name, resource := range rsp.GetDesired().GetResources() {
		resources[name] = resource.GetResource().AsMap()
	}
	return resources
}

// applied adds to a response's resources what Crossplane and the API server would.
func applied(t *testing.T, rsp *fnv1.RunFunctionResponse, version string) object {
	t.Helper()
	resources := written(rsp)
	for name, resource := range resources {
		u := view(resource)
		u.SetName("orders")
		u.SetResourceVersion(version)
		owner := object{"apiVersion": "example.org/v1", "kind": "XCluster", "name": "orders", "uid": "orders-uid", "controller": true}
		set(t, u.Object, []any{owner}, "metadata", "ownerReferences")
		set(t, u.Object, "2026-01-01T00:00:00Z", "metadata", "creationTimestamp")
		set(t, u.Object, name, "metadata", "annotations", "crossplane.io/composition-resource-name")
	}
	return resources
}

// ofAnother gives the resources to another composite, which is younger.
func ofAnother(t *testing.T, resources object) object {
	t.Helper()
	others := object{}
	for name, resource := range resources {
		u := view(resource).DeepCopy()
		u.SetName("billing")
		owner := object{"apiVersion": "example.org/v1", "kind": "XCluster", "name": "billing", "uid": "billing-uid", "controller": true}
		set(t, u.Object, []any{owner}, "metadata", "ownerReferences")
		set(t, u.Object, "2026-01-01T00:00:01Z", "metadata", "creationTimestamp")
		others[name] = u.Object
	}
	return others
}

func view(resource any) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: resource.(object)}
}

func set(t *testing.T, o object, value any, path ...string) {
	t.Helper()
	check(t, unstructured.SetNestedField(o, value, path...))
}

func toResources(t *testing.T, resources object) map[string]*fnv1.Resource {
	t.Helper()
	converted := map[string]*fnv1.Resource{}
	for name, resource := range resources {
		converted[name] = &fnv1.Resource{Resource: prototest.Struct(t, resource.(object))}
	}
	return converted
}
