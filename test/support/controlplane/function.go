//go:build e2e

package controlplane

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"function-gke/test/support/gcptest"
	"function-gke/test/support/tool"
)

// A Function is a composition function's process, which serves mutual TLS.
type Function struct {
	*Process
	Address string
}

func (cp *ControlPlane) startFunctions() error {
	binary, err := tool.Pinned(cp.ctx, FunctionTemplating)
	if err != nil {
		return err
	}
	templating, err := cp.startFunction(binary, Replica{Name: FunctionTemplating})
	if err != nil {
		return err
	}
	if err := cp.Register(FunctionTemplating, templating.Address); err != nil {
		return err
	}
	if cp.Function, err = cp.StartReplica(Replica{Name: FunctionGKE}); err != nil {
		return err
	}
	return cp.Register(FunctionGKE, cp.Function.Address)
}

// A Replica says how to run a process of function-gke. Only its name is required.
type Replica struct {
	Name string
	Args []string
	// Release is a commit of this repository, to run in place of the checkout.
	Release string
	// GCP is a stand-in for it to read.
	GCP *gcptest.Server
	// Kubeconfig is a file from KubeconfigOf.
	Kubeconfig string
}

// StartReplica starts a process of function-gke that Crossplane doesn't know yet.
func (cp *ControlPlane) StartReplica(r Replica) (*Function, error) {
	binary, err := cp.functionAt(r.Release)
	if err != nil {
		return nil, err
	}
	metrics := loopback(freePort())
	r.Args = append(slices.Clone(r.Args), "--metrics-address="+metrics)
	if r.GCP != nil {
		r.Args = append(r.Args, "--gcp-endpoint="+r.GCP.URL)
	}
	function, err := cp.startFunction(binary, r)
	if err != nil {
		return nil, err
	}
	function.metricsAddress = metrics
	return function, nil
}

// startFunction gives every function a stand-in's environment, so that none can
// look for real credentials or a real metadata server.
func (cp *ControlPlane) startFunction(binary string, r Replica) (*Function, error) {
	env, err := cmp.Or(r.GCP, cp.gcp).EnvIn(cp.dir)
	if err != nil {
		return nil, err
	}
	if r.Kubeconfig != "" {
		env = append(env, "KUBECONFIG="+r.Kubeconfig)
	}
	address := loopback(freePort())
	process, err := cp.group.start(r.Name, append(env, "TLS_SERVER_CERTS_DIR="+cp.dir), binary, append(r.Args, "--address="+address)...)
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
		return nil, fmt.Errorf("cannot reach %s: %w", r.Name, err)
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
