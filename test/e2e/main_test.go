//go:build e2e

// Package e2e tests the function under a real API server and a real Crossplane,
// with a stand-in for the provider. The tests share one control plane, and each
// has a network of its own. Bursts run one at a time, then the rest in parallel.
// make check runs the tests whose names start with TestCore.
package e2e

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"function-gke/test/support/controlplane"
	"function-gke/test/support/controlplane/provider"
	"function-gke/test/support/gcptest"
)

// The default is far beyond what any wait takes on a loaded machine.
var patience = flag.Duration("patience", 6*time.Minute, "how long to wait for any one thing")

// A managedKind is a provider's kind, and its CRD under testdata/crds.
type managedKind struct {
	provider.Kind
	crd string
}

func managed(crd, apiVersion, kind, zonesField string) managedKind {
	return managedKind{provider.Kind{GroupVersionKind: schema.FromAPIVersionAndKind(apiVersion, kind), ZonesField: zonesField}, crd}
}

func (m managedKind) file() string { return filepath.Join("testdata", "crds", m.crd) }

func (m managedKind) withListBlocks() managedKind {
	m.ListBlocks = true
	return m
}

var (
	namespacedCluster    = managed("namespaced-cluster.yaml", "container.gcp.m.upbound.io/v1beta1", "Cluster", "nodeLocations")
	namespacedSubnetwork = managed("namespaced-subnetwork.yaml", "compute.gcp.m.upbound.io/v1beta1", "Subnetwork", "")
	namespacedNetwork    = managed("namespaced-network.yaml", "compute.gcp.m.upbound.io/v1beta1", "Network", "")
	namespacedPeering    = managed("namespaced-peering.yaml", "compute.gcp.m.upbound.io/v1beta1", "NetworkPeering", "")
	namespacedNodePool   = managed("namespaced-nodepool.yaml", "container.gcp.m.upbound.io/v1beta1", "NodePool", "")
	namespacedAddress    = managed("namespaced-address.yaml", "compute.gcp.m.upbound.io/v1beta1", "GlobalAddress", "")
	listSubnetwork       = managed("list-subnetwork.yaml", "compute.gcp.upbound.io/v1beta1", "Subnetwork", "")
	legacyCluster        = managed("legacy-cluster.yaml", "container.gcp.crossplane.io/v1beta2", "Cluster", "locations")

	// Without a conversion webhook, a control plane can have only one version of each kind.
	listCluster      = managed("list-cluster.yaml", "container.gcp.upbound.io/v1beta1", "Cluster", "nodeLocations").withListBlocks()
	objectCluster    = managed("object-cluster.yaml", "container.gcp.upbound.io/v1beta2", "Cluster", "nodeLocations")
	objectSubnetwork = managed("object-subnetwork.yaml", "compute.gcp.upbound.io/v1beta2", "Subnetwork", "")
)

// A compositeKind is a kind of composite, and its XRD under testdata/xrds.
type compositeKind struct {
	kind, xrd  string
	namespaced bool
}

const (
	compositeAPIVersion = "e2e.example.com/v1"
	claimKind           = "Environment"
)

var (
	namespacedComposite    = compositeKind{kind: "Platform", xrd: "namespaced.yaml", namespaced: true}
	clusterScopedComposite = compositeKind{kind: "XEnvironment", xrd: "cluster-scoped.yaml"}

	namespaces = []string{"team-a", "team-b", "team-c", "team-d", "team-e"}
)

// A setup says what a plane runs.
type setup struct {
	crossplane string   // a folder under tools/
	flags      []string // Crossplane's
	composites []compositeKind
	managed    []managedKind
	atProvider func(provider.Resource) map[string]any
	restarts   bool // its API server
	// real has the binaries of a provider to run in place of the stand-in, and realCRDs its folder of CRDs.
	real     []string
	realCRDs string
}

// A plane is a control plane with a provider.
type plane struct {
	*controlplane.ControlPlane
	setup    setup
	provider *provider.Provider
	// gcp is what a real provider talks to. It is nil for the stand-in, which has a cloud of its own.
	gcp    *gcptest.Server
	shared bool
	// watchManifest is a file to apply in place of deploy/watch.yaml.
	watchManifest string
}

var (
	stopSharedPlane = func() {}

	// startSharedPlane waits for its first use, as the benchmarks have their own.
	startSharedPlane = sync.OnceValues(func() (*plane, error) {
		p, err := startPlane(setup{
			crossplane: "crossplane",
			composites: []compositeKind{namespacedComposite, clusterScopedComposite},
			managed:    []managedKind{namespacedCluster, namespacedSubnetwork, namespacedNetwork, namespacedPeering, namespacedNodePool, namespacedAddress, listCluster, legacyCluster},
		})
		if err == nil {
			p.shared, stopSharedPlane = true, p.Stop
		}
		return p, err
	})
)

func TestMain(m *testing.M) {
	code := m.Run()
	stopSharedPlane()
	os.Exit(code)
}

func sharedPlane(t *testing.T) *plane {
	t.Helper()
	p, err := startSharedPlane()
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func ownPlane(t testing.TB, s setup) *plane {
	t.Helper()
	p, err := startPlane(s)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.Stop)
	return p
}

func startPlane(s setup) (*plane, error) {
	planeOptions := controlplane.Options{Crossplane: s.crossplane, CrossplaneFlags: s.flags, CRDs: s.crds(), Patience: *patience}
	providerOptions := provider.Options{AtProvider: s.atProvider, Relists: s.restarts, OnlyWatches: len(s.real) > 0}
	for _, m := range s.managed {
		providerOptions.Kinds = append(providerOptions.Kinds, m.Kind)
	}
	cp, err := controlplane.Start(planeOptions)
	if err != nil {
		return nil, err
	}

	p := &plane{ControlPlane: cp, setup: s}
	if err = p.defineComposites(); err == nil {
		p.provider, err = provider.Start(cp, providerOptions)
	}
	if err == nil && len(s.real) > 0 {
		p.gcp, err = cp.StartProviders(provider.Project, s.real...)
	}
	if err != nil {
		defer cp.Stop()
		return nil, fmt.Errorf("cannot prepare the control plane: %w\n%s", err, cp.LogTails())
	}
	return p, nil
}

func (s setup) crds() (files []string) {
	if len(s.real) == 0 {
		for _, m := range s.managed {
			files = append(files, m.file())
		}
		return files
	}
	for _, m := range s.managed {
		files = append(files, filepath.Join(s.realCRDs, m.Group+"_"+plural(m.Kind.Kind)+".yaml"))
	}
	for _, name := range controlplane.ProviderConfigCRDs {
		files = append(files, filepath.Join(s.realCRDs, name))
	}
	return files
}

func plural(kind string) string {
	if strings.HasSuffix(kind, "s") {
		return strings.ToLower(kind) + "es"
	}
	return strings.ToLower(kind) + "s"
}

// install adds a kind to a plane that is running.
func (p *plane) install(m managedKind) error {
	if err := p.InstallCRDs(m.file()); err != nil {
		return err
	}
	return p.provider.Serve(m.Kind)
}

func (p *plane) defineComposites() error {
	for _, name := range namespaces {
		if err := p.Client.Create(p.Context(), object("v1", "Namespace", name)); err != nil {
			return err
		}
	}
	for _, c := range p.setup.composites {
		xrd, err := controlplane.ReadObject(filepath.Join("testdata", "xrds", c.xrd))
		if err != nil {
			return err
		}
		if err := p.Client.Create(p.Context(), xrd); err != nil {
			return err
		}
		if err := p.AwaitCondition(xrd, "Established"); err != nil {
			return err
		}
		// Discovery learns of a kind a moment after it is established.
		if err := p.Await(func() error { _, err := p.list(compositeAPIVersion, c.kind); return err }); err != nil {
			return err
		}
	}
	return nil
}

func (p *plane) list(apiVersion, kind string, filters ...client.ListOption) ([]unstructured.Unstructured, error) {
	list := &unstructured.UnstructuredList{}
	list.SetGroupVersionKind(schema.FromAPIVersionAndKind(apiVersion, kind+"List"))
	err := p.Client.List(p.Context(), list, filters...)
	return list.Items, err
}

func object(apiVersion, kind, name string) *unstructured.Unstructured {
	o := &unstructured.Unstructured{}
	o.SetAPIVersion(apiVersion)
	o.SetKind(kind)
	o.SetName(name)
	return o
}
