package controlplane

import (
	"fmt"
	"net/http"
	"path/filepath"
	"strconv"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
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
	if err := cp.installCRDs(crds); err != nil {
		return err
	}

	cp.metricsPort = freePort()
	cp.Crossplane, err = cp.group.start("crossplane", []string{"KUBECONFIG=" + cp.path(kubeconfigFile)}, binary,
		"core", "start",
		"--enable-webhooks=false",
		"--package-runtime=External",
		"--tls-client-certs-dir="+cp.dir,
		"--xpkg-cache-dir="+cp.path("xpkg"),
		"--metrics-port="+strconv.Itoa(cp.metricsPort),
		"--health-probe-port=0",
	)
	return err
}

// Counters returns Crossplane's Prometheus counters by name, each summed over
// its labels. One that has counted nothing since Crossplane started is absent.
func (cp *ControlPlane) Counters() (map[string]float64, error) {
	counters := map[string]float64{}
	err := cp.Await(func() error {
		rsp, err := http.Get("http://" + loopback(cp.metricsPort) + "/metrics")
		if err != nil {
			return err
		}
		defer rsp.Body.Close()
		parser := expfmt.NewTextParser(model.UTF8Validation)
		families, err := parser.TextToMetricFamilies(rsp.Body)
		if err != nil {
			return err
		}
		for name, family := range families {
			for _, metric := range family.GetMetric() {
				if counter := metric.GetCounter(); counter != nil {
					counters[name] += counter.GetValue()
				}
			}
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("cannot read Crossplane's metrics: %w", err)
	}
	return counters, nil
}
