//go:build e2e

package provider

import "k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

// A Behaviour is how the provider treats some resources. The zero value is a
// healthy provider, in a cloud that has every network.
type Behaviour struct {
	// Stopped leaves the resources alone. The ledger still records them.
	Stopped bool
	// WithoutPolicies rejects any managementPolicies but the default, as a
	// provider does that runs with the feature off.
	WithoutPolicies bool
	// NeedsNetwork fails a create while the cloud lacks the resource's network.
	NeedsNetwork bool
	// WithoutStatus draws out the moment before the first status is stored.
	WithoutStatus bool
}

type labelled struct{ label, value string }

// Behave sets how the provider treats the resources that have a label. When it
// returns, no reconcile goes by the earlier behaviour any more.
func (p *Provider) Behave(label, value string, b Behaviour) {
	p.reconciling.Lock()
	p.behaviours[labelled{label, value}] = b
	p.reconciling.Unlock()
	for _, r := range p.Resources(label, value) {
		p.queue.Add(r.Object.GetUID())
	}
}

func (p *Provider) behaviourFor(object *unstructured.Unstructured) Behaviour {
	for label, value := range object.GetLabels() {
		if b, ok := p.behaviours[labelled{label, value}]; ok {
			return b
		}
	}
	return Behaviour{}
}
