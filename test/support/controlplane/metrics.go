//go:build e2e

package controlplane

import (
	"fmt"
	"net/http"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
)

// Counts returns the values of a process's Prometheus counters and gauges, and the
// counts of its histograms. Each is summed by name, and by name{label=value}. One
// that has counted nothing since the process started may be absent.
func (cp *ControlPlane) Counts(p *Process) (map[string]float64, error) {
	counts := map[string]float64{}
	err := cp.Await(func() error {
		rsp, err := http.Get("http://" + p.metricsAddress + "/metrics")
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
				count := metric.GetCounter().GetValue() + metric.GetGauge().GetValue() + float64(metric.GetHistogram().GetSampleCount())
				counts[name] += count
				for _, label := range metric.GetLabel() {
					counts[fmt.Sprintf("%s{%s=%s}", name, label.GetName(), label.GetValue())] += count
				}
			}
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("cannot read the metrics of %s: %w", p.Name, err)
	}
	return counts, nil
}
