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
func (r *Resource) HasPending() bool { return r.Annotation(AnnotationPending) != "" }

// A Proposal is ranges that rivals can see, and that may still move.
type Proposal struct {
	Spec   *Resource
	Chosen Choices
}

// Pending decodes the edit that the resource announces. It returns nil if there is none, and then says why if the annotation can't be read.
func (r *Resource) Pending() (*Proposal, error) {
	if !r.HasPending() {
		return nil, nil
	}
	var edit map[string]any
	if err := json.Unmarshal([]byte(r.Annotation(AnnotationPending)), &edit); err != nil || child(edit, "forProvider") == nil {
		return nil, errors.New("it is no JSON object with a forProvider")
	}
	own := child(r.object, "spec")
	spec := map[string]any{"forProvider": edit["forProvider"], "initProvider": edit["initProvider"], providerConfigKey: own[providerConfigKey], "providerRef": own["providerRef"]}
	return &Proposal{&Resource{Kind: r.Kind, APIVersion: r.APIVersion, Meta: r.Meta, object: map[string]any{"spec": spec}}, Choices(text(edit[pendingChosenKey]))}, nil
}

// An Announced is one range of a pending edit.
type Announced struct {
	Slot    Slot
	CIDR    string
	IsDrawn bool
}

// EncodePending spells AnnotationPending for some ranges in the network and location of a resource.
func EncodePending(place *Resource, ranges []Announced) string {
	// Blocks are objects in every version, so that the annotation outlives an upgrade.
	edit := &Resource{Kind: place.Kind, object: map[string]any{}}
	edit.ensureSection(ForProvider)
	for _, field := range slices.Concat(networkFields, []Field{Location}) {
		for _, section := range SpecSections {
			edit.Repeat(place, section, field)
		}
	}
	var chosen Choices
	for _, announced := range ranges {
		if announced.Slot.IsSecondary() {
			edit.AddSecondary(announced.Slot, announced.CIDR)
		} else {
			edit.SetSlot(ForProvider, announced.Slot, announced.CIDR)
		}
		chosen = chosen.With(edit.SlotPath(announced.Slot), announced.IsDrawn)
	}
	spec := child(edit.object, "spec")
	if chosen != "" {
		spec[pendingChosenKey] = chosen
	}
	encoded, _ := json.Marshal(spec) // All of it came from JSON, so this can't fail.
	return string(encoded)
}

// HeldIn lists the networks that the ranges were checked in, where the spec alone may not tell. Once there is a status, that tells.
func (r *Resource) HeldIn() (networks []Name) {
	for spelled := range strings.SplitSeq(r.Annotation(AnnotationHeldIn), ",") {
		if spelled == "" || r.HasStatus() {
			continue
		}
		if name, ok := ParseName(Network, spelled); ok {
			networks = append(networks, name)
		}
	}
	return networks
}

// WasHeldInSeveral reports whether the resource moved to another network while a create may have been under way in the first.
func (r *Resource) WasHeldInSeveral() bool {
	return strings.Contains(r.Annotation(AnnotationHeldIn), ",")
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
	r.SetAnnotation(AnnotationHeldIn, strings.Join(slices.Compact(spelled), ","))
}
