package controlplane

import (
	"fmt"
	"path/filepath"
	"strconv"
)

func (cp *ControlPlane) startCrossplane(root checkout, tool string) error {
	binary, err := root.tool(cp.ctx, tool)
	if err != nil {
		return err
	}
	source, err := root.toolSource(cp.ctx, tool, binary)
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
	cp.Crossplane, err = cp.group.start("crossplane", []string{"KUBECONFIG=" + cp.path(kubeconfigFile)}, binary,
		"core", "start",
		"--enable-webhooks=false",
		"--package-runtime=External",
		"--tls-client-certs-dir="+cp.dir,
		"--xpkg-cache-dir="+cp.path("xpkg"),
		"--metrics-port="+strconv.Itoa(metricsPort),
		"--health-probe-port=0",
	)
	if err != nil {
		return err
	}
	cp.Crossplane.metricsAddress = loopback(metricsPort)
	return nil
}
