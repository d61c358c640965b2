package rules

import (
	"cmp"
	"fmt"
	"iter"
	"slices"

	"function-gke/input/v1beta1"
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/ipam"
	"function-gke/internal/life"
	"function-gke/internal/zones"
)

// Surroundings is what a row may know beside the resource itself.
type Surroundings struct {
	Ledger *fleet.Ledger
	// HasFleet says that the ledger has other composites' resources too.
	HasFleet bool
	// Own has the composite's resources by their records. It is nil in an audit.
	Own map[*fleet.Record]Candidate
	// HashesNames says that the names that Crossplane makes are surely those of Crossplane 2.
	HashesNames bool
	// ToDraw tells what one of the composite's own is about to draw for a slot. It is nil in an audit.
	ToDraw func(*life.Draft, gke.Slot) Drawn
	// Memo is for these surroundings alone, which must not change once a row has run in them.
	Memo *Memo
}

// A Candidate is one resource under the rules, and what the function is about to give it.
type Candidate struct {
	*life.Draft
	Zones          []string
	HasMasterRange bool
}

// A Drawn is a range that is yet to be drawn. Its size is 0 if there is none.
type Drawn struct {
	Size int
	Pool string
}

// A checker runs the rows on one resource.
type checker struct {
	Surroundings
	Candidate
	// facts are about the resource itself.
	facts
	problems []string
	added    []gke.Field
	// mode is that of the running row. isUnsure says that the row has met a value of the wrong type.
	mode     v1beta1.CheckMode
	isUnsure bool
}

func newChecker(around Surroundings, candidate Candidate) *checker {
	c := &checker{Surroundings: around, Candidate: candidate}
	c.facts = c.factsOf(candidate.Draft)
	return c
}

// problem refuses a new resource, and is a warning on any other.
func (c *checker) problem(format string, args ...any) {
	c.problems = append(c.problems, fmt.Sprintf(format, args...))
}

// correct says what a row has changed. Later reconciles change the same again, so it is news only at the first.
func (c *checker) correct(change string) { c.Correct(c.Phase == life.New, change) }

// mayFix reports whether a row corrects a fault. Reject can't refuse a resource that is bound, so there the fault is kept from it as under Fix.
func (c *checker) mayFix() bool {
	return c.mode == v1beta1.CheckModeFix || c.mode == v1beta1.CheckModeReject && c.IsFinal()
}

// exists is false for a resource that Crossplane has written and GCP has yet to take.
func (c *checker) exists() bool {
	return c.IsFinal() && (c.Existing.HasStatus() || !c.Existing.IsApplied())
}

// mayBeImport is for a new resource with a name of its own in GCP.
func (c *checker) mayBeImport() bool {
	return !c.IsFinal() && c.MayExist(life.HasExternalName) && !c.hasStatus()
}

// mayAdd reports whether a fix may give the resource a field. Only a new resource or block gains one. Without the guard, it would replace the one that an import has.
func (c *checker) mayAdd() bool {
	return c.GainsPoolNetwork() || !c.IsFinal() && (c.CanGuard() || !c.mayBeImport())
}

// awaitsImport reports whether a provider is yet to say what the resource has.
func (c *checker) awaitsImport() bool {
	return c.Phase == life.TakenOver || c.IsFinal() && !c.isWhole()
}

// isAccepted reports whether GCP has a flag as the spec asks for it.
func (c *checker) isAccepted(field gke.Field) bool {
	return c.Existing != nil && c.Existing.Reports(field) && c.Existing.IsTrue(gke.AtProvider, field) == c.isOn(field)
}

// facts are all that is known of one resource: the spec that is asked for, and what its live copies and GCP show.
type facts struct {
	checker *checker
	of      *life.Draft
	// copies has the draft's spec first.
	copies []*gke.Resource
}

func (c *checker) factsOf(d *life.Draft) facts {
	f := facts{checker: c, of: d, copies: []*gke.Resource{d.Spec}}
	if d.Existing != nil {
		f.copies = append(f.copies, d.Existing)
	}
	return f
}

// draftOf returns one of the composite's own, or else a resource as it is stored.
func (c *checker) draftOf(r *fleet.Record) *life.Draft {
	if own, isOwn := c.Own[r]; isOwn {
		return own.Draft
	}
	return &life.Draft{Subject: life.WithoutComposition(c.For, r), Spec: r.Resource}
}

// factsAbout returns nil for a resource that this one may not know of, or that is an import yet to be read.
func (c *checker) factsAbout(r *fleet.Record) *facts {
	if r == nil || !c.sees(r) {
		return nil
	}
	f := c.factsOf(c.draftOf(r))
	for _, other := range c.Ledger.HolderOf(r).Believed() {
		if other != r && c.sees(other) {
			f.copies = append(f.copies, other.Resource)
		}
	}
	if !f.of.Spec.MayCreate() && !f.hasStatus() {
		return nil
	}
	return &f
}

// sees keeps a bound resource to its composite's own. Its warnings would otherwise come and go with the reads of the fleet.
func (c *checker) sees(r *fleet.Record) bool { return c.seesFleet() || r.Source == fleet.Desired }

func (c *checker) seesFleet() bool {
	return c.Existing == nil || c.Own == nil || c.GainsPoolNetwork()
}

// awaitsFleet asks for the fleet, if that hasn't been read, and the resource or a NodePool's networkConfig is new.
func (c *checker) awaitsFleet() bool {
	if c.HasFleet || c.IsFinal() && !c.GainsPoolNetwork() {
		return false
	}
	c.Wait(life.ForUnseen, "")
	return true
}

// target returns the resource of a role that this one certainly points at, or nil.
func (f facts) target(role gke.Role) *facts {
	c := f.checker
	if !c.Ledger.IsSettled(f.of.Record, role) && c.awaitsFleet() {
		return nil
	}
	return c.factsAbout(c.Ledger.Target(f.of.Record, role))
}

// ownNetwork is the Network that the resource is in, by its own link or by its Subnetwork's.
func (f facts) ownNetwork() *facts {
	if f.of.Record.LinkTo(gke.Network).IsSet() {
		return f.target(gke.Network)
	}
	if subnetwork := f.target(gke.Subnetwork); subnetwork != nil {
		return subnetwork.target(gke.Network)
	}
	return nil
}

// withTrait is Ledger.WithTrait for the resource's role.
func (c *checker) withTrait(trait string) []*fleet.Record {
	return remember(c.Memo.withTrait, traitKey{c.Role(), trait}, func() []*fleet.Record { return c.Ledger.WithTrait(c.Role(), trait) })
}

// usersOf is Ledger.Users.
func (c *checker) usersOf(subnetwork *fleet.Record, name string) []*fleet.Record {
	return remember(c.Memo.users, rangeKey{subnetwork, name}, func() []*fleet.Record { return c.Ledger.Users(subnetwork, name) })
}

// before yields those of some resources that have a better right than this one: see Ledger.IsBefore.
func (c *checker) before(records []*fleet.Record) iter.Seq[*facts] {
	return func(yield func(*facts) bool) {
		for _, r := range records {
			if !c.Ledger.IsBefore(r, c.Record) {
				continue
			}
			other := c.factsAbout(r)
			if other != nil && !yield(other) {
				return
			}
		}
	}
}

func (f facts) String() string { return f.of.String() }

// candidate has what the function gives the resource, which is nothing if that is another composite's.
func (f facts) candidate() Candidate {
	if f.of.Record == f.checker.Record {
		return f.checker.Candidate
	}
	return f.checker.Own[f.of.Record]
}

// read must come before any look at a field, so that no check guesses at a value of the wrong type.
func (f facts) read(fields ...gke.Field) *gke.Resource {
	f.checker.isUnsure = f.checker.isUnsure || slices.ContainsFunc(fields, f.of.Authored.IsMalformed)
	return f.of.Spec
}

func (f facts) path(field gke.Field) string {
	return f.of.Spec.FullPath(f.of.Spec.SpecSection(field), field)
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

func (f facts) isKnownOn(field gke.Field) bool {
	isOn, _ := f.flag(field)
	return isOn
}

func (f facts) isRoutesBased() bool {
	return f.read(gke.NetworkingMode, gke.IPAllocationPolicy, gke.RoutesPodRange, gke.UseRoutes, gke.UseIPAliases, gke.Autopilot).IsRoutesBased()
}

func (f facts) region() string { return zones.Region(f.actual(gke.Location)) }

func (f facts) hasStatus() bool { return slices.ContainsFunc(f.copies, (*gke.Resource).HasStatus) }

// isWhole reports whether a field that the facts lack is absent in GCP too. One with a name of
// its own there may be an import, and of a cluster GCP's listing gives only a part.
func (f facts) isWhole() bool {
	isPart := f.of.Record.Source == fleet.GCP && f.of.Spec.Kind.Role == gke.Cluster
	return !isPart && (f.hasStatus() || !f.of.Spec.HasOwnExternalName())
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

// spaceToBe is space, or else the size of a range that is yet to be drawn.
func (f facts) spaceToBe(slot gke.Slot) ipam.Space {
	space := f.space(slot)
	if space.Size != 0 {
		return space
	}
	size := f.toDraw(slot).Size
	if size == 0 {
		return space
	}
	return ipam.SpaceOf(fmt.Sprintf("/%d", size))
}

func (f facts) toDraw(slot gke.Slot) Drawn {
	_, isOwn := f.checker.Own[f.of.Record]
	if !isOwn || f.checker.ToDraw == nil {
		return Drawn{}
	}
	return f.checker.ToDraw(f.of, slot)
}

// sized describes the size that a slot of the resource itself is to have, drawn or not. It is 0 if there is none.
func (c *checker) sized(field gke.Field) (size int, described string) {
	if asked := ipam.SpaceOf(c.text(field)); asked.Size != 0 {
		return asked.Size, c.path(field) + " is " + asked.Text
	}
	drawn := c.toDraw(field.Slot())
	if drawn.Size != 0 {
		return drawn.Size, fmt.Sprintf("%s would be a /%d from %s", c.path(field), drawn.Size, drawn.Pool)
	}
	return 0, ""
}
