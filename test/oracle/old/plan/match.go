package plan

import (
	"cmp"
	"maps"

	"function-gke/internal/words"
	"function-gke/test/oracle/old/fleet"
	"function-gke/test/oracle/old/gke"
)

// match is the first stage. It finds what exists of a resource that Crossplane
// doesn't observe, as after a restore, with a stale cache or on an import.
func (p planner) match(r Resource) draft {
	d := &draft{member: member{name: r.Name, authored: r.Desired, object: r.Live, imported: r.InGCP}, desired: r.Desired.Copy()}
	if d.isPatched = r.Desired.IsPatched(); r.Live != nil {
		d.live, d.isPatched = r.Live.Resource, d.isPatched || r.Live.HasChosen()
	}
	// A doubt is left to the caller: only files can raise one about an object.
	asked := fleet.NewDesired(p.inComposite(d.desired, d.desired, d.live), nil)
	if d.object == nil && (d.isPatched || !p.Standalone) {
		if d.object, _ = p.others.Find(asked, r.Name); d.object != nil {
			d.live, d.isUnobserved, d.isPatched = d.object.WithoutFieldOwners(), true, d.isPatched || d.object.HasChosen()
			p.refuseIfForeign(d)
		}
	}
	d.stored = d.live
	if d.imported == nil && !d.isFinal() && d.isPatched {
		asked := p.placed(*d)
		if d.imported, _ = p.ledger.FindInGCP(asked); d.imported == nil {
			p.waitForNamesake(d, asked)
		}
	}
	if d.imported != nil {
		p.takeOver(d)
	}

	d.followsStatus = d.mustFollowStatus()
	if !d.isIn(gke.Bound) && !p.Standalone {
		d.desired.ForgetProvider()
	}
	d.mend()
	if d.isUnobserved {
		d.takeName(p.Composite)
	}
	if d.object != nil {
		for _, other := range p.others.Composed(asked, r.Name) {
			if other.State() != gke.Bound && other.Name != d.object.Name {
				d.warn("%s is a second copy that Crossplane left behind, still paused; delete it", other)
			}
		}
	}

	d.record, d.counted = p.placed(*d), d.authored.WithStatusOf(d.live)
	return *d
}

// refuseIfForeign goes by the name alone where render gives no UID.
func (p planner) refuseIfForeign(d *draft) {
	controller := d.object.Controller
	isOurs := controller.Name == p.Composite.Name
	if controller.UID != "" && p.Composite.UID != "" {
		isOurs = controller.UID == p.Composite.UID
	}
	if d.isForeign = controller.Key() != "" && !isOurs && !p.Standalone && d.isPatched; d.isForeign {
		remedy := "choose another name, or have that composite give it up"
		if controller.Name == p.Composite.Name {
			remedy = "that one has another UID, so if this one replaces it, remove the ownerReferences at once, or Kubernetes will delete it"
		}
		d.refuse(ReasonInvalidResource, "%s exists, and the composite %s controls it; %s", d.object, words.Quote(controller.Name), remedy)
	}
}

// inComposite returns a view with the metadata that Crossplane gives a member.
// live may be nil.
func (p planner) inComposite(r, desired, live *gke.Resource) *gke.Resource {
	view := *r
	view.Controller = gke.Controller{UID: p.Composite.UID, Name: cmp.Or(p.Composite.Name, "this composite")}
	view.Namespace = cmp.Or(p.Composite.Namespace, desired.Namespace)
	view.Labels = map[string]string{}
	if live != nil {
		view.Namespace, view.Name = cmp.Or(live.Namespace, view.Namespace), cmp.Or(live.Name, view.Name)
		maps.Copy(view.Labels, live.Labels)
	}
	maps.Copy(view.Labels, desired.Labels)
	return &view
}

func (d *draft) mend() {
	switch {
	case !d.isPatched:
	case d.isFinal():
		for _, fault := range d.desired.Mend(d.live) {
			d.warn("%s; the live value stays until you correct it", fault)
		}
	default:
		faults := d.desired.Mend(nil)
		d.say(refusal, ReasonInvalidResource, faults...)
		d.wantsRanges = len(faults) > 0 // There is no telling.
	}
}

func (d *draft) takeName(composite Composite) {
	if d.desired.Name == d.object.Name {
		return
	}
	namespace := ""
	if composite.Namespace == "" {
		namespace = d.object.Namespace
	}
	d.desired.SetName(namespace, d.object.Name)
	d.announceChange("took the name of %s, which the composite made before", d.object)
}
