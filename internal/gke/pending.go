package gke

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
)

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
	pending.object = map[string]any{"spec": map[string]any{
		"forProvider": edit["forProvider"], "initProvider": edit["initProvider"], providerConfigKey: child(r.object, "spec")[providerConfigKey],
	}}
	pending.SetState(state)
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

// SetPending announces the place and the ranges that an edited resource has.
func (r *Resource) SetPending(edited *Resource) {
	// Blocks are objects in every version, so that the annotation outlives an upgrade.
	edit := &Resource{Kind: edited.Kind, object: map[string]any{}}
	edit.ensureSection(ForProvider)
	fields := slices.Concat(networkFields, []Field{Location})
	for _, slot := range edited.Slots() {
		fields = append(fields, slot.Field)
	}
	for _, field := range fields {
		for _, section := range SpecSections {
			edit.Repeat(edited, section, field)
		}
	}
	encoded, _ := json.Marshal(edit.object["spec"]) // It was JSON before.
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
