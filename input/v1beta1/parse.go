package v1beta1

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"

	"function-gke/internal/words"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

const (
	defaultNodesSize    = 22
	defaultPodsSize     = 18
	defaultServicesSize = 22

	// An input with thousands of mistakes still has to fit in a condition.
	maxErrorsShown = 10
	maxErrorLength = 400
)

// defaultMasterCIDRs is 172.16.0.0/12 without Docker's bridge, 172.17.0.0/16.
func defaultMasterCIDRs() []string {
	return []string{"172.16.0.0/16", "172.18.0.0/15", "172.20.0.0/14", "172.24.0.0/13"}
}

// Parse reads an input from JSON, fills in the defaults and validates it. No
// data is the default input. Crossplane never runs an input's CRD, so the error
// is the user's only guide: it has the path and value of each mistake.
func Parse(data []byte) (*Input, error) {
	in := &Input{}
	if len(data) > 0 {
		var document any
		if err := json.Unmarshal(data, &document); err != nil {
			return nil, fmt.Errorf("cannot read the input: %w", err)
		}
		if errs := checkShape(nil, document, reflect.TypeFor[Input]()); len(errs) > 0 {
			return nil, join(errs)
		}
		// Encoding again turns 22.0 into 22.
		normal, err := json.Marshal(document)
		if err == nil {
			err = json.Unmarshal(normal, in)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot read the input: %w", err)
		}
	}
	in.setDefaults()
	if errs := in.validate(); len(errs) > 0 {
		return nil, join(errs)
	}
	return in, nil
}

func (in *Input) setDefaults() {
	in.APIVersion = cmp.Or(in.APIVersion, APIVersion)
	in.Kind = cmp.Or(in.Kind, Kind)
	in.Imports = cmp.Or(in.Imports, ImportModeGuard)
	in.Reservation = cmp.Or(in.Reservation, ReservationConfirmed)
	in.Fleet.Scope = cmp.Or(in.Fleet.Scope, ScopeNetwork)
	in.Fleet.Discovery = cmp.Or(in.Fleet.Discovery, DiscoveryInstalled)
	in.Zones.Policy = cmp.Or(in.Zones.Policy, ZonePolicyAll)
	in.Autopilot = cmp.Or(in.Autopilot, RuleModeFix)
	in.PodRange = cmp.Or(in.PodRange, RuleModeFix)
	in.DefaultComputeClass = cmp.Or(in.DefaultComputeClass, ComputeClassModeKeep)
	if in.Pools.Master.CIDRs == nil {
		in.Pools.Master.CIDRs = defaultMasterCIDRs()
	}
	in.Pools.Nodes.setDefaultSize(defaultNodesSize)
	in.Pools.Pods.setDefaultSize(defaultPodsSize)
	in.Pools.Services.setDefaultSize(defaultServicesSize)
}

func (p *Pool) setDefaultSize(size int) {
	if p != nil && p.Size == nil {
		p.Size = &size
	}
}

func join(errs field.ErrorList) error {
	lines := make([]string, len(errs))
	for i, err := range errs {
		// A key in the path may be of any length. The end stays, as it says what to do.
		if lines[i] = err.Error(); len(lines[i]) > maxErrorLength {
			lines[i] = lines[i][:maxErrorLength/2] + "..." + lines[i][len(lines[i])-maxErrorLength/2:]
		}
	}
	return errors.New(words.Line(strings.ToValidUTF8(words.List(lines, maxErrorsShown, "; "), "")))
}
