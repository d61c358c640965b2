// Package rules corrects or refuses what GKE would reject or ignore. Each rule and each check is
// a row of one table, and touches only fields of its own.
package rules

import (
	"slices"

	"function-gke/input/v1beta1"
	"function-gke/internal/gke"
	"function-gke/internal/life"
)

// A Stage is when a row runs.
type Stage int

// The stages.
const (
	// Checks run once the ranges are sized, as they judge those sizes too.
	Checks Stage = iota
	// Rules run first, as they change which ranges a resource needs. Each has an input field of its own.
	Rules
)

// A Severity is the most that a check does about a fault.
type Severity string

// The severities. A check that fixes refuses under Reject.
const (
	Warns   Severity = "Warns"
	Refuses Severity = "Refuses"
	Fixes   Severity = "Fixes"
)

// A Row finds one fault that GKE or the provider would refuse. README.md has the evidence for each check.
type Row struct {
	// Name is stable, as users list it in checks.ignore. A rule has none.
	Name     string
	Severity Severity
	// IsForNew says that the fault is none on a resource that exists.
	IsForNew bool
	// IsOfAbsence says that the fault may be one of a field that the spec leaves out, and that an import has.
	IsOfAbsence bool

	stage Stage
	roles []gke.Role
	// mode, if it is set, takes the place of the input's checks.mode. A row runs in any mode but Ignore.
	mode func(*v1beta1.Input) string
	// find describes the fault, or returns "".
	find   func(*checker) string
	remedy string
	// fix says what it changed, or returns "" if the resource exists with the fault.
	fix func(*checker) string
	// adds is the field that the fix adds, which must then be kept. It is one of gke.AddedFields.
	adds gke.Field
	// run stands in for find and fix where a row has several faults, each with a remedy of its own.
	run func(*checker)
}

var (
	clusters    = []gke.Role{gke.Cluster}
	nodePools   = []gke.Role{gke.NodePool}
	subnetworks = []gke.Role{gke.Subnetwork}
)

func autopilotMode(in *v1beta1.Input) string { return string(in.Autopilot) }

var ruleRows = []Row{
	{stage: Rules, roles: clusters, mode: autopilotMode, run: autopilot},
	{stage: Rules, roles: nodePools, mode: autopilotMode, run: autopilotNodePool},
	{stage: Rules, roles: clusters, mode: func(in *v1beta1.Input) string { return string(in.DefaultComputeClass) }, run: computeClass},
	{stage: Rules, roles: clusters, mode: func(in *v1beta1.Input) string { return string(in.PodRange) }, run: podRange},
}

// Table has the checks of counts first, as others go by the count that a fix has written.
var Table = slices.Concat(ruleRows, countChecks, rangeNameChecks, sizeChecks, autoscalerChecks, endpointChecks, privateNodeChecks, editChecks, placeChecks,
	settingChecks, autopilotChecks, nameChecks, zoneChecks, subnetworkChecks)

// Run runs every row of a stage on one resource, so that all of its problems come together.
// It changes the draft's spec, adds to its report, and returns the fields that it has added.
func Run(stage Stage, around Surroundings, candidate Candidate) (added []gke.Field) {
	c := newChecker(around, candidate)
	// Nothing is known of a resource that is only observed until it has a status.
	if stage == Checks && !c.Spec.MayCreate() && (c.Existing == nil || !c.Existing.HasStatus()) {
		return nil
	}
	for _, r := range Table {
		if r.stage != stage || !slices.Contains(r.roles, c.Role()) {
			continue
		}
		c.keepAdded(r.adds)
		c.mode, c.isUnsure = r.modeIn(c.For.Input), false
		switch {
		case c.mode == v1beta1.CheckModeIgnore:
		case r.run != nil:
			r.run(c)
		default:
			r.findAndFix(c)
		}
	}
	for _, problem := range c.problems {
		// What exists can't be refused, whether it is bound or only observed.
		if c.IsFinal() || !c.Spec.MayCreate() {
			c.Warn("%s", problem)
		} else {
			c.Refuse(life.ReasonInvalidResource, "%s", problem)
		}
	}
	return c.added
}

func (r Row) modeIn(in *v1beta1.Input) v1beta1.CheckMode {
	switch {
	case slices.Contains(in.Checks.Ignore, r.Name):
		return v1beta1.CheckModeIgnore
	case r.mode != nil:
		return v1beta1.CheckMode(r.mode(in))
	}
	return in.Checks.Mode
}

func (r Row) findAndFix(c *checker) {
	fault, name := r.find(c), " ["+r.Name+"]"
	if fault == "" || c.isUnsure || r.IsOfAbsence && c.awaitsImport() && !c.GainsPoolNetwork() {
		return
	}
	if r.fix != nil && c.mayFix() && (r.adds == 0 || c.mayAdd()) {
		if change := r.fix(c); change != "" {
			c.correct(change + name)
			if r.adds != 0 {
				c.added = append(c.added, r.adds)
			}
			if c.mode == v1beta1.CheckModeFix && r.find(c) == "" {
				return
			}
		}
	}
	switch {
	case r.IsForNew && c.exists():
	case r.Severity == Warns, c.mode == v1beta1.CheckModeWarn, c.IsFinal():
		c.Warn("%s; %s%s", fault, r.remedy, name)
	case (r.IsForNew || r.IsOfAbsence) && c.mayBeImport():
		c.Warn("%s; unless this is an import, %s%s", fault, r.remedy, name)
	default:
		c.problem("%s; %s%s", fault, r.remedy, name)
	}
}
