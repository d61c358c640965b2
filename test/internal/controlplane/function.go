package controlplane

import (
	"crypto/tls"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"function-gke/test/gcptest"
)

// A Function is a composition function's process, which serves mutual TLS.
type Function struct {
	*Process
	Address string
}

func (cp *ControlPlane) startFunctions(root checkout) error {
	binary, err := root.tool(cp.ctx, FunctionTemplating)
	if err != nil {
		return err
	}
	templating, err := cp.startFunction(FunctionTemplating, cp.gcp, binary)
	if err != nil {
		return err
	}
	if err := cp.Register(FunctionTemplating, templating.Address); err != nil {
		return err
	}
	if cp.Function, err = cp.StartReplica(FunctionGKE); err != nil {
		return err
	}
	return cp.Register(FunctionGKE, cp.Function.Address)
}

// StartReplica starts a process of function-gke that Crossplane doesn't know yet.
func (cp *ControlPlane) StartReplica(name string) (*Function, error) {
	return cp.startReplica(name, cp.gcp)
}

// StartGCPReader starts a replica that reads a stand-in for GCP, and logs all that it can.
func (cp *ControlPlane) StartGCPReader(name string, gcp *gcptest.Server) (*Function, error) {
	return cp.startReplica(name, gcp, "--gcp-endpoint="+gcp.URL, "--debug")
}

func (cp *ControlPlane) startReplica(name string, gcp *gcptest.Server, args ...string) (*Function, error) {
	metrics := loopback(freePort())
	function, err := cp.startFunction(name, gcp, cp.path(FunctionGKE), append(args, "--metrics-address="+metrics)...)
	if err != nil {
		return nil, err
	}
	function.metricsAddress = metrics
	return function, nil
}

// startFunction gives every function a stand-in's environment, so that none can
// look for real credentials or a real metadata server.
func (cp *ControlPlane) startFunction(name string, gcp *gcptest.Server, binary string, args ...string) (*Function, error) {
	env, err := gcp.EnvIn(cp.dir)
	if err != nil {
		return nil, err
	}
	address := loopback(freePort())
	process, err := cp.group.start(name, append(env, "TLS_SERVER_CERTS_DIR="+cp.dir), binary, append(args, "--address="+address)...)
	if err != nil {
		return nil, err
	}
	handshake := cp.TLS.Clone()
	handshake.NextProtos = []string{"h2"}
	if err := cp.Await(func() error {
		conn, err := tls.Dial("tcp", address, handshake)
		if err != nil {
			return err
		}
		return conn.Close()
	}); err != nil {
		return nil, fmt.Errorf("cannot reach %s: %w", name, err)
	}
	return &Function{Process: process, Address: address}, nil
}

// Register tells Crossplane where a function listens. The revision is paused,
// so the package manager never pulls its image.
func (cp *ControlPlane) Register(name, address string) error {
	revision := &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "pkg.crossplane.io/v1",
		"kind":       "FunctionRevision",
		"spec":       map[string]any{"desiredState": "Active", "image": "registry.invalid/" + name + ":e2e", "revision": 1},
	}}
	revision.SetName(name)
	revision.SetLabels(map[string]string{"pkg.crossplane.io/package": name})
	revision.SetAnnotations(map[string]string{"crossplane.io/paused": "true"})
	if err := cp.Client.Create(cp.ctx, revision); err != nil {
		return fmt.Errorf("cannot register function %s: %w", name, err)
	}
	status := fmt.Appendf(nil, `{"status": {"endpoint": %q, "capabilities": ["composition"]}}`, address)
	if err := cp.Client.Status().Patch(cp.ctx, revision, client.RawPatch(types.MergePatchType, status)); err != nil {
		return fmt.Errorf("cannot set the endpoint of function %s: %w", name, err)
	}
	return nil
}
