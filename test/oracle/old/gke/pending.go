package gke

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
)

// pendingChosenKey lists, in a pending edit, the ranges that were drawn for it and may still move.
const pendingChosenKey = "allocated"

// HasPending reports whether the resource announces an edit, readable or not.
func (r *Resource) HasPending() bool { return r.annotation(AnnotationPending) != "" }

// Pending returns the announced edit as a proposal of its own: the resource with
// the edit's spec and no status. Without one that can be read it is Blocked, and holds nothing.
func (r *Resource) Pending() *Resource {
	state := Blocked
	edit, _ := r.pendingEdit()
	if edit != nil {
		state = Proposed
	}
	pending := *r
	spec := child(r.object, "spec")
	pending.object = map[string]any{"spec": map[string]any{
		"forProvider": edit["forProvider"], "initProvider": edit["initProvider"], providerConfigKey: spec[providerConfigKey], "providerRef": spec["providerRef"],
	}}
	pending.SetState(state)
	pending.setAnnotation(AnnotationAllocated, text(edit[pendingChosenKey]))
	return &pending
}

// CheckPending says why an announced edit can't be read.
func (r *Resource) CheckPending() error {
	_, err := r.pendingEdit()
	return err
}

func (r *Resource) pendingEdit() (map[string]any, error) {
	if !r.HasPending() {
		return nil, nil
	}
	var edit map[string]any
	if err := json.Unmarshal([]byte(r.annotation(AnnotationPending)), &edit); err != nil || child(edit, "forProvider") == nil {
		return nil, errors.New("it is no JSON object with a forProvider")
	}
	return edit, nil
}

// An Announced is one range of a pending edit.
type Announced struct {
	Slot    Slot
	CIDR    string
	IsDrawn bool
}

// SetPending announces some ranges, in the network and location of another resource.
func (r *Resource) SetPending(place *Resource, ranges []Announced) {
	// Blocks are objects in every version, so that the annotation outlives an upgrade.
	edit := &Resource{Kind: place.Kind, object: map[string]any{}}
	edit.ensureSection(ForProvider)
	for _, field := range slices.Concat(networkFields, []Field{Location}) {
		for _, section := range SpecSections {
			edit.Repeat(place, section, field)
		}
	}
	for _, announced := range ranges {
		if announced.Slot.IsSecondary() {
			edit.AddSecondary(announced.Slot, announced.CIDR)
		} else {
			edit.SetSlot(ForProvider, announced.Slot, announced.CIDR)
		}
		edit.MarkChosen(edit.SlotPath(announced.Slot), announced.IsDrawn)
	}
	spec := child(edit.object, "spec")
	if edit.HasChosen() {
		spec[pendingChosenKey] = edit.annotation(AnnotationAllocated)
	}
	encoded, _ := json.Marshal(spec) // It was JSON before.
	r.setAnnotation(AnnotationPending, string(encoded))
}

// RepeatPending keeps what the live resource announces.
func (r *Resource) RepeatPending(live *Resource) {
	r.setAnnotation(AnnotationPending, live.annotation(AnnotationPending))
}

// HeldIn lists the networks that the ranges were checked in, where the spec alone
// may not tell. Once there is a status, that tells.
func (r *Resource) HeldIn() []Name {
	var networks []Name
	for spelled := range strings.SplitSeq(r.annotation(AnnotationHeldIn), ",") {
		if spelled == "" || r.HasStatus() {
			continue
		}
		if name, ok := ParseName(Network, spelled); ok {
			networks = append(networks, name)
		}
	}
	return networks
}

// SetHeldIn records those networks, but for any without a name.
func (r *Resource) SetHeldIn(networks ...Name) {
	var spelled []string
	for _, network := range networks {
		switch {
		case network.Name == "" || strings.Contains(network.Project+network.Name, ","):
		case network.Project == "":
			spelled = append(spelled, network.Name)
		default:
			spelled = append(spelled, "projects/"+network.Project+"/global/networks/"+network.Name)
		}
	}
	slices.Sort(spelled)
	r.setAnnotation(AnnotationHeldIn, strings.Join(slices.Compact(spelled), ","))
}
