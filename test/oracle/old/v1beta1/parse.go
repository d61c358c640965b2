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
	// An input with thousands of mistakes still has to fit in a condition.
	maxErrorsShown = 10
	maxErrorLength = 400
)

// Parse reads an input from JSON, fills in the defaults and validates it. No
// data is the default input. Crossplane never runs an input's CRD, so the error
// is the user's only guide: it has the path and value of each mistake.
func Parse(data []byte) (*Input, error) {
	return ParseWith(data, nil)
}

// ParseWith is Parse for a pipeline that may have an environment, as decoded JSON.
func ParseWith(data []byte, environment map[string]any) (*Input, error) {
	var document any
	if len(data) > 0 {
		if err := json.Unmarshal(data, &document); err != nil {
			return nil, fmt.Errorf("cannot read the input: %w", err)
		}
	}
	if errs := checkShape(nil, document, reflect.TypeFor[Input]()); len(errs) > 0 {
		return nil, join(errs)
	}
	fields, _ := document.(map[string]any)
	sources, errs := addEnvironment(fields, environment)
	if len(errs) > 0 {
		return nil, join(errs)
	}

	// Encoding again turns 22.0 into 22.
	in := &Input{}
	normal, err := json.Marshal(fields)
	if err == nil {
		err = json.Unmarshal(normal, in)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the input: %w", err)
	}
	in.setDefaults()
	if errs := in.validate(sources); len(errs) > 0 {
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
	in.Checks.Mode = cmp.Or(in.Checks.Mode, CheckModeFix)
	in.DefaultComputeClass = cmp.Or(in.DefaultComputeClass, ComputeClassModeKeep)
	in.Pools.AsNetworkPools().setDefaults()
	for _, network := range in.Networks {
		network.Pools.setDefaults()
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
