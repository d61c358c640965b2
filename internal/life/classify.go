package life

import (
	"function-gke/internal/fleet"
	"function-gke/internal/gke"
	"function-gke/internal/words"
)

// A Draft is a subject on its way through the planner.
type Draft struct {
	*Subject
	// Spec starts as what the author means by Authored. It is the draft's own copy, and becomes the write.
	Spec *gke.Resource
	// Unlisted has the secondary ranges that GCP has and Spec lacks, at the moment that its list first counts.
	// The next update would delete them, so they become choices, and stay.
	Unlisted []gke.Slot
	Report
}

type classifier struct {
	*Request
	// others is what has been read of the fleet, and ledger has the observed resources too.
	others, ledger *fleet.Ledger
	assumed        map[string]string
}

// Classify returns a draft for each of the request's resources, and a ledger with their records. others is what has been
// read of the fleet, under the request's input. assumed has the project in which GCP was read for a resource that names none.
func Classify(req *Request, others *fleet.Ledger, assumed map[string]string) ([]*Draft, *fleet.Ledger) {
	c := classifier{req, others, others.With(req.Observed...), assumed}
	drafts := make([]*Draft, len(req.Resources))
	for i, r := range req.Resources {
		drafts[i] = c.classify(r)
	}
	// Whether a network has changed depends on the whole composite, so the phase Reopened comes last.
	ledger := c.findMoves(drafts)
	for _, d := range drafts {
		d.forgetRepeats()
		d.Unlisted = d.findUnlisted()
	}
	return drafts, ledger
}

func (c classifier) classify(r Resource) *Draft {
	d := &Draft{Subject: &Subject{For: c.Request, Name: r.Name, Authored: r.Desired, Live: r.Live, InGCP: r.InGCP}, Spec: r.Desired.Copy()}
	asked := c.recordOf(d, d.Spec)
	c.findObject(d, asked)
	if d.Live != nil {
		d.Phase = phaseOf(d.Live.Resource)
		if d.Live.Deleting && !d.IsFinal() {
			d.Phase = Abandoned
		}
		// A read of the fleet may lack the conditions, so only what Crossplane observes counts.
		if d.Phase == Creating && d.Custody == Observed && d.Live.HasFailedCreate() {
			d.Phase = Failed
		}
	}
	if d.IsFinal() {
		d.Existing = d.Live.Resource
	}
	// A retry may still carry a range that the author has removed, and a new block may need a choice.
	if d.Phase == Failed && (d.Live.IsPatched() || d.GainsPoolNetwork()) {
		d.HasRanges = true
	}
	c.findInGCP(d)
	if d.mustSettle() {
		d.Phase = Settling
	}

	if d.StateNow() != gke.Bound {
		d.forgetProvider()
	}
	d.mend()
	d.takeName()
	d.Sign = signOf(d.Spec, d.Authored.ExternalName() != "", d.mayBeOrphan())
	d.Record = c.place(d)
	if d.Live != nil {
		c.warnOfCopies(d, asked)
	}
	return d
}

// findObject looks in the fleet for an object that Crossplane doesn't observe. Taken for new, it would be renumbered.
func (c classifier) findObject(d *Draft, asked *fleet.Record) {
	d.HasRanges = d.Authored.IsPatched()
	if d.Live == nil && (d.HasRanges || c.Caller.Composes) {
		// Only files can leave an object in doubt, and the plan command has stopped there already.
		d.Live, _ = c.others.Find(asked, d.Name)
		if d.Live != nil {
			d.Custody = Unobserved
		}
	}
	if d.Live == nil {
		return
	}
	d.HasRanges = d.HasRanges || d.Live.HasChosen() || d.Live.HasFormer()
	if !d.HasRanges || !c.isAnothers(d) {
		return
	}
	d.Custody = Foreign
	remedy := "choose another name, as taking it out of that composite would delete it"
	if d.Live.Controller.Name == c.Composite.Name {
		remedy = "that one has another UID, so if this one replaces it, remove the ownerReferences at once, or Kubernetes will delete it"
	}
	d.Refuse(ReasonInvalidResource, "%s exists, and the composite %s controls it; %s", d.Live, words.Quote(d.Live.Controller.Name), remedy)
}

// isAnothers goes by the name alone where render gives no UID.
func (c classifier) isAnothers(d *Draft) bool {
	controller := d.Live.Controller
	switch {
	case d.Custody == Observed, !c.Caller.Composes, controller.Key() == "":
		return false
	case controller.UID == "", c.Composite.UID == "":
		return controller.Name != c.Composite.Name
	}
	return controller.UID != c.Composite.UID
}

func (c classifier) warnOfCopies(d *Draft, asked *fleet.Record) {
	for _, other := range c.others.Composed(asked, d.Name) {
		if other.State() != gke.Bound && other.Name != d.Live.Name {
			d.Warn("%s is a second copy that Crossplane left behind, still paused; delete it", other)
		}
	}
}
