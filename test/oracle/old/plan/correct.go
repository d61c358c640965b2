package plan

import (
	"maps"
	"slices"

	"function-gke/internal/words"
	"function-gke/test/oracle/old/gke"
	"function-gke/test/oracle/old/rules"
)

// correct is the stage that applies the rules, and the fleet's labels.
func (p planner) correct(from draft) draft {
	d := from.next()
	p.label(d)

	subject := rules.Subject{Desired: d.desired}
	if d.isFinal() {
		subject.Live = d.live
	}
	for _, cluster := range p.ownTargets(d.record, gke.Cluster) {
		subject.Clusters = append(subject.Clusters, cluster.Resource)
	}
	report := rules.Apply(p.Input, subject)
	d.say(correction, "", report.Changes...)
	d.say(warning, ReasonNeedsAttention, report.Warnings...)
	if d.desired.MayCreate() {
		d.say(refusal, ReasonInvalidResource, report.Problems...)
	} else {
		d.say(warning, ReasonNeedsAttention, report.Problems...) // It describes something that exists.
	}
	if d.live == nil || d.isFinal() {
		d.say(news, ReasonPatched, report.News...)
	}
	return *d
}

// label makes the composite's own holders show in everyone's reads.
func (p planner) label(d *draft) {
	if !d.desired.Kind.Role.HoldsRanges() {
		return
	}
	for _, key := range slices.Sorted(maps.Keys(p.Input.Fleet.MatchLabels)) {
		value := p.Input.Fleet.MatchLabels[key]
		have, set := d.desired.Labels[key]
		if set && have == value {
			continue
		}
		if set {
			d.warn("its label %s is %s, which would hide it from the fleet; set to %q, as fleet.matchLabels says", key, words.Quote(have), value)
		}
		d.desired.SetLabel(key, value)
		d.changed("set the label %s to %q", key, value)
	}
}
