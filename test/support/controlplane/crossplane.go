//go:build e2e

package controlplane

import (
	"fmt"
	"path/filepath"
	"strconv"

	"function-gke/test/support/tool"
)

func (cp *ControlPlane) startCrossplane(name string, flags []string) error {
	binary, err := tool.Pinned(cp.ctx, name)
	if err != nil {
		return err
	}
	source, err := toolSource(cp.ctx, name, binary)
	if err != nil {
		return err
	}
	crds, err := filepath.Glob(filepath.Join(source, "cluster", "crds", "*.yaml"))
	if err != nil {
		return fmt.Errorf("cannot list Crossplane's CRDs: %w", err)
	}
	if err := cp.InstallCRDs(crds...); err != nil {
		return err
	}

	metricsPort := freePort()
	cp.Crossplane, err = cp.group.start("crossplane", []string{"KUBECONFIG=" + cp.path(kubeconfigFile)}, binary, append([]string{
		"core", "start",
		"--enable-webhooks=false",
		"--package-runtime=External",
		"--tls-client-certs-dir=" + cp.dir,
		"--xpkg-cache-dir=" + cp.path("xpkg"),
		"--metrics-port=" + strconv.Itoa(metricsPort),
		"--health-probe-port=0",
	}, flags...)...)
	if err != nil {
		return err
	}
	cp.Crossplane.metricsAddress = loopback(metricsPort)
	return nil
}
