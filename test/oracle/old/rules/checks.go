package rules

import (
	"slices"

	"function-gke/test/oracle/old/gke"
	"function-gke/test/oracle/old/v1beta1"
)

// A Severity is the most that a check does about a fault.
type Severity string

// The severities. A check that fixes refuses under Reject.
const (
	Warns   Severity = "Warns"
	Refuses Severity = "Refuses"
	Fixes   Severity = "Fixes"
)

// A Description is what the manual says of a check.
type Description struct {
	// Name is stable, as users list it in checks.ignore.
	Name     string
	Severity Severity
	Fault    string
	// Evidence starts with its strength: Source, Docs or Reported.
	Evidence string
	// IsForNew says that the fault is none on a resource that exists.
	IsForNew bool
	// IsOfAbsence says that the fault may be one of a field that the spec leaves out, and that an import has.
	IsOfAbsence bool
}

// A check finds one fault that GKE or the provider would refuse.
type check struct {
	Description
	roles []gke.Role
	// find describes the fault, or returns "".
	find   func(*exam) string
	remedy string
	// fix says what it changed, or returns "" if the resource exists with the fault.
	fix func(*exam) string
	// adds is the field that the fix adds, which must then be kept.
	adds gke.Field
	// mode, if it is set, takes the place of the input's checks.mode.
	mode func(*v1beta1.Input) v1beta1.CheckMode
}

var (
	clusters    = []gke.Role{gke.Cluster}
	nodePools   = []gke.Role{gke.NodePool}
	subnetworks = []gke.Role{gke.Subnetwork}
)

// checks has the counts first, as others go by the count that a fix has written.
var checks = slices.Concat(countChecks, rangeNameChecks, sizeChecks, endpointChecks, privateNodeChecks, editChecks, placeChecks,
	settingChecks, autopilotChecks, nameChecks, zoneChecks, subnetworkChecks)

// Descriptions lists every check.
func Descriptions() []Description {
	descriptions := make([]Description, len(checks))
	for i, c := range checks {
		descriptions[i] = c.Description
	}
	return descriptions
}

// AddedFields lists the fields that a fix may add.
func AddedFields() (fields []gke.Field) {
	for _, c := range checks {
		if c.adds != 0 {
			fields = append(fields, c.adds)
		}
	}
	return fields
}

// Check runs every check on one resource, so that all of its problems come together.
func Check(in *v1beta1.Input, around Surroundings, candidate Candidate) Report {
	e := newExam(around, candidate)
	// Until such a resource has a status, nothing is known of it.
	if !e.Desired.MayCreate() && (e.Live == nil || !e.Live.HasStatus()) {
		return Report{}
	}
	for _, c := range checks {
		if !slices.Contains(c.roles, e.Desired.Kind.Role) {
			continue
		}
		e.keepAdded(c.adds)
		if mode := c.modeIn(in); mode != v1beta1.CheckModeIgnore {
			c.run(e, mode)
		}
	}
	return e.report
}

func (c check) modeIn(in *v1beta1.Input) v1beta1.CheckMode {
	switch {
	case slices.Contains(in.Checks.Ignore, c.Name):
		return v1beta1.CheckModeIgnore
	case c.mode != nil:
		return c.mode(in)
	}
	return in.Checks.Mode
}

func (c check) run(e *exam, mode v1beta1.CheckMode) {
	e.isUnsure = false
	fault, name := c.find(e), " ["+c.Name+"]"
	if fault == "" || e.isUnsure || c.IsOfAbsence && e.awaitsImport() {
		return
	}
	// Reject can't refuse a live resource, so there the fault is kept from it as under Fix.
	mayFix := mode == v1beta1.CheckModeFix || mode == v1beta1.CheckModeReject && e.Live != nil
	// Without the guard, an added field would replace the one that an import has.
	if c.fix != nil && mayFix && (c.adds == 0 || e.HasGuard || !e.mayBeImport()) {
		if change := c.fix(e); change != "" {
			if e.report.Changes = append(e.report.Changes, change+name); c.adds != 0 {
				e.report.Added = append(e.report.Added, e.Desired.Kind.PathOf(c.adds))
			}
			if mode == v1beta1.CheckModeFix && c.find(e) == "" {
				return
			}
		}
	}
	switch message := fault + "; " + c.remedy + name; {
	case c.IsForNew && e.exists():
	case c.Severity == Warns || mode == v1beta1.CheckModeWarn || e.Live != nil:
		e.report.Warnings = append(e.report.Warnings, message)
	case (c.IsForNew || c.IsOfAbsence) && e.mayBeImport():
		e.report.Warnings = append(e.report.Warnings, fault+"; unless this is an import, "+c.remedy+name)
	default:
		e.report.Problems = append(e.report.Problems, message)
	}
}
