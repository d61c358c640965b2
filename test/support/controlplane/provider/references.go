//go:build e2e

package provider

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/crossplane/crossplane-runtime/v2/pkg/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const resolverOwner = client.FieldOwner("managed.crossplane.io/api-simple-reference-resolver")

// references are the fields that may be resolved, with the kinds that they lead to.
var references = []struct{ field, kind string }{{"network", "Network"}, {"peerNetwork", "Network"}, {"subnetwork", "Subnetwork"}, {"cluster", "Cluster"}}

// resolveReferences fills each empty field that has a reference or a selector.
// A field that has a value is never resolved again.
func (p *Provider) resolveReferences(ctx context.Context, object *unstructured.Unstructured) error {
	spec, resolved := forProvider(object), map[string]any{}
	for _, r := range references {
		field, kind := r.field, r.kind
		ref, selector := block(spec[field+"Ref"]), block(spec[field+"Selector"])
		if text(spec[field]) != "" || ref == nil && selector == nil {
			continue
		}
		target, err := p.target(ctx, object, kind, ref, selector)
		if err != nil {
			return fmt.Errorf("mg.Spec.ForProvider.%s: %w", kind, err)
		}
		// A Subnetwork takes the bare name, so only the other kinds wait for a status.
		value, _, _ := unstructured.NestedString(target.Object, "status", "atProvider", "selfLink")
		switch object.GetKind() {
		case "Subnetwork":
			value = meta.GetExternalName(target)
		case "NodePool":
			value, _, _ = unstructured.NestedString(target.Object, "status", "atProvider", "id")
		}
		if value == "" {
			return fmt.Errorf("mg.Spec.ForProvider.%s: referenced field was empty (referenced resource may not yet be ready)", kind)
		}
		resolved[field], resolved[field+"Ref"] = value, map[string]any{"name": target.GetName()}
	}
	if len(resolved) == 0 {
		return nil
	}

	// Like the real one, this write carries no version.
	patch := &unstructured.Unstructured{Object: map[string]any{"spec": map[string]any{"forProvider": resolved}}}
	patch.SetGroupVersionKind(object.GroupVersionKind())
	patch.SetNamespace(object.GetNamespace())
	patch.SetName(object.GetName())
	patch.SetUID(object.GetUID())
	if err := p.client.Apply(ctx, client.ApplyConfigurationFromUnstructured(patch), resolverOwner, client.ForceOwnership); err != nil {
		return err
	}
	object.Object = patch.Object
	return nil
}

// target returns the object that a reference names, or a selector's first match.
func (p *Provider) target(ctx context.Context, from *unstructured.Unstructured, kind string, ref, selector map[string]any) (*unstructured.Unstructured, error) {
	_, family, _ := strings.Cut(from.GroupVersionKind().Group, ".")
	kinds := p.served()
	i := slices.IndexFunc(kinds, func(k Kind) bool { return k.Kind == kind && strings.HasSuffix(k.Group, "."+family) })
	if i < 0 {
		return nil, fmt.Errorf("the provider serves no %s of %s", kind, family)
	}
	labels, _, _ := unstructured.NestedStringMap(selector, "matchLabels")
	if ref != nil {
		labels = nil
	}
	list := kinds[i].List()
	if err := p.client.List(ctx, list, client.InNamespace(from.GetNamespace()), client.MatchingLabels(labels)); err != nil {
		return nil, err
	}
	for _, candidate := range list.Items {
		if ref != nil && candidate.GetName() == ref["name"] ||
			ref == nil && (selector["matchControllerRef"] != true || meta.HaveSameController(from, &candidate)) {
			return &candidate, nil
		}
	}
	if ref != nil {
		return nil, fmt.Errorf("cannot get referenced resource: %s %q not found", kind, ref["name"])
	}
	return nil, errors.New("no resources matched selector")
}
