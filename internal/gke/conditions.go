package gke

import (
	"net/netip"
	"regexp"
	"slices"
	"strings"
	"time"

	"function-gke/internal/ipam"
)

// A condition is one that a provider has set. A read of the fleet has none, so only an observed resource tells what follows.
type condition struct {
	isTrue, isFalse bool
	reason, message string
	since           time.Time
	// generation is that of the spec that it speaks of, or 0.
	generation float64
}

// The types of a provider's conditions. lastOperation is upjet's, and keeps a failure until a later operation ends.
const ready, synced, lastOperation = "Ready", "Synced", "LastAsyncOperation"

func (r *Resource) condition(ofType string) (c condition) {
	for _, fields := range objects(child(r.object, "status")["conditions"]) {
		if fields["type"] == ofType {
			c = condition{isTrue: fields["status"] == "True", isFalse: fields["status"] == "False", reason: text(fields["reason"]), message: text(fields["message"])}
			c.since, _ = time.Parse(time.RFC3339, text(fields["lastTransitionTime"]))
			c.generation, _ = number(fields["observedGeneration"])
		}
	}
	return c
}

// HasFailedCreate reports whether the provider's last create has failed. A retry may be under way.
// The annotations can't tell, as a restored resource keeps them.
func (r *Resource) HasFailedCreate() bool {
	return !r.HasStatus() && r.condition(lastOperation).reason == "AsyncCreateFailure"
}

// HasFailedUpdate is HasFailedCreate for an update.
func (r *Resource) HasFailedUpdate() bool {
	return r.HasStatus() && r.condition(lastOperation).reason == "AsyncUpdateFailure"
}

// IsBetweenCreates reports whether the provider's last reconcile ended in a failed create, so that no retry has got under way yet.
func (r *Resource) IsBetweenCreates() bool { return !r.HasStatus() && r.hasFailed("create failed") }

// hasFailed reports whether the provider's last reconcile ended in an error with some words.
func (r *Resource) hasFailed(words string) bool {
	last := r.condition(synced)
	return last.isFalse && strings.Contains(last.message, words)
}

// IsReconciled reports whether a provider has said anything of the resource. A file for render mostly lacks that.
func (r *Resource) IsReconciled() bool { return r.condition(synced) != condition{} }

// nextLook is how long a provider may take to look at GCP after an operation has ended. It asks for that at once.
const nextLook = 30 * time.Second

// IsAtRest reports whether the provider has seen this spec, has no operation under way, and has stored a status since the last one.
// Synced alone doesn't tell: upjet sets it, and leaves the status as it was, both while a retry runs and when an operation ends.
// Its generation often is absent, or is left over from the first of those.
func (r *Resource) IsAtRest(now time.Time) bool {
	last, operation := r.condition(synced), r.condition(lastOperation)
	generation, _ := number(child(r.object, "metadata")["generation"])
	isForOlderSpec := last.generation != 0 && last.generation < generation
	return last.isTrue && !isForOlderSpec && !operation.isFalse && now.Sub(operation.since) >= nextLook
}

// CreatingSince returns when the provider first set out to create the resource, as far as the object tells.
func (r *Resource) CreatingSince() time.Time {
	started, _ := time.Parse(time.RFC3339, r.Annotation(annotationCreateStarted))
	if started.After(r.CreationTime) {
		return started
	}
	return r.CreationTime
}

// A Refusal is GCP's answer that a range is taken.
type Refusal struct {
	// Range is what it refuses, and Other what is in the way. It may name neither.
	Range, Other netip.Prefix
	// Words are GCP's own, to the end of their sentence. The rest of its answer has an ID that changes with every try.
	Words string
}

// largestInTheWay is a whole private block. Anything larger is a route's destination, and avoiding it would leave no pool any room.
const largestInTheWay = 8

var (
	cidrPattern = regexp.MustCompile(`\d+\.\d+\.\d+\.\d+/\d+`)
	// refusalPattern has the part of a sentence that names what is refused, and then the rest.
	refusalPattern = regexp.MustCompile(`(` + strings.Join([]string{
		cidrPattern.String() + `\W? (?:allocated by resource \S+ )?(?:conflicts|overlaps) with`,
		`An IP range in the \w+ network overlaps with`,
		`Services range \S+ in network \S+ subnetwork \S+ is already used`,
	}, "|") + `)((?:[^.\n]|\.\w)*)`)
)

// Refusals lists what the provider's conditions say that GCP refuses.
func (r *Resource) Refusals() (refusals []Refusal) {
	var messages []string
	// A provider that may not update the resource can keep the failure of a create that has since succeeded.
	if last := r.condition(lastOperation); last.isFalse && (r.HasFailedUpdate() || !r.condition(ready).isTrue) {
		messages = append(messages, last.message)
	}
	if last := r.condition(synced); last.isFalse {
		messages = append(messages, last.message)
	}
	for _, match := range refusalPattern.FindAllStringSubmatch(strings.Join(messages, "\n"), -1) {
		refusal := Refusal{Words: match[0]}
		refusal.Range, _ = ipam.ParseLoosely(cidrPattern.FindString(match[1]))
		other, _ := ipam.ParseLoosely(cidrPattern.FindString(match[2]))
		if other.Overlaps(refusal.Range) && other.Bits() >= largestInTheWay {
			refusal.Other = other
		}
		if !slices.ContainsFunc(refusals, func(earlier Refusal) bool { return earlier.Range == refusal.Range }) {
			refusals = append(refusals, refusal)
		}
	}
	return refusals
}
