package rules

import (
	"cmp"
	"fmt"
	"slices"

	"function-gke/internal/ipam"
	"function-gke/internal/words"
	"function-gke/internal/zones"
	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
)

// Surroundings is what a check may know beside the resource itself.
type Surroundings struct {
	Ledger *fleet.Ledger
	// HasFleet says that the ledger has other composites' resources too.
	HasFleet bool
	// Own has the composite's resources by their records. It is nil in an audit.
	Own     map[*fleet.Record]Candidate
	Catalog zones.Catalog
	// NamePrefix starts the names that Crossplane makes. HashesNames says that it is surely Crossplane 2.
	NamePrefix  string
	HashesNames bool
}

// A Candidate is one resource under the checks.
type Candidate struct {
	Subject
	// Authored is what the earlier steps composed, with any values of the wrong type.
	Authored *gke.Resource
	// Record stands for it in the ledger.
	Record *fleet.Record
	// Name is its name in the composite.
	Name string
	// HasGuard says that no update would reach it before its status is known, and FollowsStatus that
	// this status has just come. IsTakenOver says that Live is made up from another object's status.
	HasGuard, FollowsStatus, IsTakenOver bool
	// MayExist says that GCP may turn out to have it, and CanWait that a pause may hold it.
	MayExist, CanWait bool

	// The rest is what the function is about to give it.
	Zones          []string
	Drawn          []Drawn
	HasMasterRange bool
}

// A Drawn is a range that is yet to be drawn.
type Drawn struct {
	Slot gke.Slot
	Size int
	Pool string
}

// An exam is one run of the checks on one resource.
type exam struct {
	Surroundings
	Candidate
	// facts are about the resource itself.
	facts
	report Report
	// isUnsure says that the running check has met a value of the wrong type.
	isUnsure bool
}

func newExam(around Surroundings, candidate Candidate) *exam {
	e := &exam{Surroundings: around, Candidate: candidate}
	e.facts = e.factsOf(candidate)
	return e
}

// exists is false for a resource that Crossplane has written and GCP has yet to take.
func (e *exam) exists() bool { return e.Live != nil && (e.Live.HasStatus() || !e.Live.IsApplied()) }

// mayBeImport is for a new resource with a name of its own in GCP.
func (e *exam) mayBeImport() bool { return e.Live == nil && !e.isWhole() }

// awaitsImport reports whether a provider is yet to say what the resource has.
func (e *exam) awaitsImport() bool { return e.IsTakenOver || e.Live != nil && !e.isWhole() }

// isAccepted reports whether GCP has a flag as the spec asks for it.
func (e *exam) isAccepted(field gke.Field) bool {
	return e.Live != nil && e.Live.Reports(field) && e.Live.IsTrue(gke.AtProvider, field) == e.isOn(field)
}

// facts are all that is known of one resource: the spec that is asked for, and what its
// live copies and GCP show.
type facts struct {
	exam   *exam
	record *fleet.Record
	name   string
	// asked is also the first of the copies.
	asked, authored *gke.Resource
	copies          []*gke.Resource
}

func (e *exam) factsOf(c Candidate) facts {
	f := facts{exam: e, record: c.Record, name: c.Name, asked: c.Desired, authored: c.Authored, copies: []*gke.Resource{c.Desired}}
	if c.Live != nil {
		f.copies = append(f.copies, c.Live)
	}
	return f
}

// factsAbout returns nil for a resource that this one may not know of, or that is an import yet to be read.
func (e *exam) factsAbout(r *fleet.Record) *facts {
	if r == nil || !e.sees(r) {
		return nil
	}
	own, isOwn := e.Own[r]
	if !isOwn {
		own = Candidate{Subject: Subject{Desired: r.Resource}, Authored: r.Resource, Record: r}
	}
	f := e.factsOf(own)
	for _, other := range e.Ledger.HolderOf(r).Believed() {
		if other != r && e.sees(other) {
			f.copies = append(f.copies, other.Resource)
		}
	}
	if !f.asked.MayCreate() && !f.hasStatus() {
		return nil
	}
	return &f
}

// sees keeps a bound resource to its composite's own. Its warnings would otherwise come and
// go with the reads of the fleet.
func (e *exam) sees(r *fleet.Record) bool {
	return e.Live == nil || e.Own == nil || r.Source == fleet.Desired
}

// awaitsFleet asks for the fleet, if the resource is new and that hasn't been read.
func (e *exam) awaitsFleet() bool {
	isMissing := !e.HasFleet && e.Live == nil
	e.report.NeedsFleet = e.report.NeedsFleet || isMissing
	return isMissing
}

// target returns the resource of a role that this one certainly points at, or nil.
func (f facts) target(role gke.Role) *facts {
	e := f.exam
	if !e.Ledger.IsSettled(f.record, role) && e.awaitsFleet() {
		return nil
	}
	return e.factsAbout(e.Ledger.Target(f.record, role))
}

// ownNetwork is the Network that the resource is in, by its own link or by its Subnetwork's.
func (f facts) ownNetwork() *facts {
	if f.record.LinkTo(gke.Network).IsSet() {
		return f.target(gke.Network)
	}
	if subnetwork := f.target(gke.Subnetwork); subnetwork != nil {
		return subnetwork.target(gke.Network)
	}
	return nil
}

// others lists the resources with a trait that have a better right than this one: see Ledger.Before.
func (e *exam) others(trait string) []*facts {
	var found []*facts
	for _, r := range e.Ledger.Before(e.Record, trait) {
		if other := e.factsAbout(r); other != nil {
			found = append(found, other)
		}
	}
	return found
}

func (f facts) String() string {
	if f.name != "" {
		return f.asked.Kind.Name + " " + words.Quote(f.name)
	}
	return f.record.String()
}

// read must come before any look at a field, so that no check guesses at a value of the wrong type.
func (f facts) read(fields ...gke.Field) *gke.Resource {
	f.exam.isUnsure = f.exam.isUnsure || slices.ContainsFunc(fields, f.authored.IsMalformed)
	return f.asked
}

func (f facts) path(field gke.Field) string {
	return f.asked.FullPath(f.asked.SpecSection(field), field)
}

// The next five go by the spec that is asked for.

func (f facts) asks(field gke.Field) bool      { return f.read(field).SpecHas(field) }
func (f facts) text(field gke.Field) string    { return f.read(field).SpecText(field) }
func (f facts) number(field gke.Field) float64 { return f.read(field).SpecNumber(field) }
func (f facts) isOn(field gke.Field) bool      { return f.read(field).SpecIsTrue(field) }
func (f facts) isOff(field gke.Field) bool     { return f.asks(field) && !f.isOn(field) }

// has reports whether any spec or status has a field.
func (f facts) has(field gke.Field) bool {
	return f.asks(field) || slices.ContainsFunc(f.copies, func(r *gke.Resource) bool { return r.SpecHas(field) || r.Has(gke.AtProvider, field) })
}

// first returns the first text that a copy gives.
func (f facts) first(get func(*gke.Resource) string) (text string) {
	for _, r := range f.copies {
		text = cmp.Or(text, get(r))
	}
	return text
}

// actual is for a field that can't change: the status overrules any spec.
func (f facts) actual(field gke.Field) string {
	f.read(field)
	return cmp.Or(f.first(func(r *gke.Resource) string { return r.Text(gke.AtProvider, field) }), f.first(func(r *gke.Resource) string { return r.SpecText(field) }))
}

// latest is for a field that can: what is asked for overrules the status.
func (f facts) latest(field gke.Field) string { return cmp.Or(f.text(field), f.actual(field)) }

// flag is latest for a boolean field.
func (f facts) flag(field gke.Field) (value, isSet bool) {
	for _, r := range f.copies {
		if f.read(field); r.SpecHas(field) {
			return r.SpecIsTrue(field), true
		} else if r.Has(gke.AtProvider, field) {
			return r.IsTrue(gke.AtProvider, field), true
		}
	}
	return false, false
}

func (f facts) isAutopilot() bool {
	is, _ := f.flag(gke.Autopilot)
	return is
}

func (f facts) isRoutesBased() bool {
	return f.read(gke.NetworkingMode, gke.IPAllocationPolicy, gke.RoutesPodRange, gke.UseRoutes, gke.UseIPAliases, gke.Autopilot).IsRoutesBased()
}

func (f facts) region() string { return zones.Region(f.actual(gke.Location)) }

func (f facts) hasStatus() bool { return slices.ContainsFunc(f.copies, (*gke.Resource).HasStatus) }

// isWhole reports whether a field that the facts lack is absent in GCP too. One with a name of
// its own there may be an import, and of a cluster GCP's listing gives only a part.
func (f facts) isWhole() bool {
	isPart := f.record.Source == fleet.GCP && f.asked.Kind.Role == gke.Cluster
	return !isPart && (f.hasStatus() || !f.asked.HasOwnExternalName())
}

// space returns a range whose size is settled. One that is in use overrules what is asked for.
func (f facts) space(slot gke.Slot) ipam.Space {
	f.read(slot.Field)
	texts := []string{f.first(func(r *gke.Resource) string { return r.SlotText(gke.AtProvider, slot) })}
	for _, r := range slices.Backward(f.copies) {
		texts = append(texts, r.SpecSlotText(slot))
	}
	return ipam.SpaceOf(cmp.Or(texts...))
}

// sized describes the size that a slot of the resource itself is to have, drawn or not. It is 0 if there is none.
func (e *exam) sized(field gke.Field) (size int, described string) {
	if asked := ipam.SpaceOf(e.text(field)); asked.Size != 0 {
		return asked.Size, e.path(field) + " is " + asked.Text
	}
	for _, drawn := range e.Drawn {
		if drawn.Slot.Field == field {
			return drawn.Size, fmt.Sprintf("%s would be a /%d from %s", e.path(field), drawn.Size, drawn.Pool)
		}
	}
	return 0, ""
}
