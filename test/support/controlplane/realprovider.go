//go:build e2e

package controlplane

import (
	"fmt"
	"os"
	"path/filepath"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/test/support/gcptest"
)

// ProviderConfigCRDs are the files of provider-upjet-gcp that a provider needs beside those of its kinds.
var ProviderConfigCRDs = []string{
	"gcp.upbound.io_providerconfigs.yaml", "gcp.upbound.io_providerconfigusages.yaml",
	"gcp.m.upbound.io_clusterproviderconfigs.yaml", "gcp.m.upbound.io_providerconfigs.yaml", "gcp.m.upbound.io_providerconfigusages.yaml",
}

// StartProviders runs binaries of provider-upjet-gcp against the plane's stand-in for GCP, and returns
// that. They get its key, and it is their proxy too, so no call of theirs leaves loopback.
func (cp *ControlPlane) StartProviders(project string, binaries ...string) (*gcptest.Server, error) {
	if err := cp.configureProviders(project); err != nil {
		return nil, err
	}
	env, err := cp.gcp.EnvIn(cp.dir)
	if err != nil {
		return nil, err
	}
	env = append(append(env, cp.gcp.ProviderEnv()...), "KUBECONFIG="+cp.path(kubeconfigFile))
	for i, binary := range binaries {
		// A provider's field manager is the name of its binary, which is this one in every package.
		name := fmt.Sprintf("provider-%d", i)
		link := filepath.Join(cp.path(name), "provider")
		if err := os.Mkdir(filepath.Dir(link), 0o750); err != nil {
			return nil, fmt.Errorf("cannot make a folder for %s: %w", binary, err)
		}
		if err := os.Symlink(binary, link); err != nil {
			return nil, fmt.Errorf("cannot link to %s: %w", binary, err)
		}
		// A create that ends at once can lose its wake-up, which the next poll makes good.
		if _, err := cp.group.start(name, env, link, "--poll=5s", "--certs-dir=", "--metrics-bind-address=0", "--health-probe-bind-addr=0"); err != nil {
			return nil, err
		}
	}
	return cp.gcp, nil
}

// configureProviders makes the default provider config of each scope.
func (cp *ControlPlane) configureProviders(project string) error {
	secret := map[string]any{"namespace": "default", "name": "gcp", "key": "key.json"}
	spec := map[string]any{"projectID": project, "credentials": map[string]any{"source": "Secret", "secretRef": secret}}
	for _, object := range []map[string]any{
		{"apiVersion": "v1", "kind": "Secret", "metadata": map[string]any{"namespace": "default", "name": "gcp"}, "stringData": map[string]any{"key.json": string(cp.gcp.Key(project))}},
		{"apiVersion": "gcp.upbound.io/v1beta1", "kind": "ProviderConfig", "metadata": map[string]any{"name": "default"}, "spec": spec},
		{"apiVersion": "gcp.m.upbound.io/v1beta1", "kind": "ClusterProviderConfig", "metadata": map[string]any{"name": "default"}, "spec": spec},
	} {
		// Discovery learns of a kind a moment after it is established.
		if err := cp.Await(func() error { return cp.Client.Create(cp.ctx, &unstructured.Unstructured{Object: object}) }); err != nil {
			return fmt.Errorf("cannot create the %s: %w", object["kind"], err)
		}
	}
	return nil
}
