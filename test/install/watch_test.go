// Package install_test checks what a user installs: the command, and the files in deploy.
package install_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/yaml"

	"function-gke/internal/gke"
	"function-gke/test/support/checkout"
	"function-gke/test/support/manifest"
)

func readWatchManifest(t *testing.T) (role, binding, config *unstructured.Unstructured) {
	t.Helper()
	objects := manifest.Read(t, filepath.Join(checkout.Root(t), "deploy", "watch.yaml"))
	var kinds []string
	for _, o := range objects {
		kinds = append(kinds, o.GetKind())
	}
	if diff := cmp.Diff([]string{"ClusterRole", "ClusterRoleBinding", "DeploymentRuntimeConfig"}, kinds); diff != "" {
		t.Fatalf("kinds: -want, +got:\n%s", diff)
	}
	return objects[0], objects[1], objects[2]
}

// rightsOf has an entry for each resource of a role.
func rightsOf(t *testing.T, role *unstructured.Unstructured) (rights []string) {
	t.Helper()
	// Strictly, as any other field of a rule would change what it grants.
	var rules []struct{ APIGroups, Resources, Verbs []string }
	text, err := yaml.Marshal(role.Object["rules"])
	if err == nil {
		err = yaml.UnmarshalStrict(text, &rules)
	}
	if err != nil {
		t.Fatal(err)
	}
	for _, rule := range rules {
		for _, group := range rule.APIGroups {
			for _, resource := range rule.Resources {
				rights = append(rights, fmt.Sprint(schema.GroupResource{Group: group, Resource: resource}, rule.Verbs))
			}
		}
	}
	return rights
}

func rightToWatch(kind *gke.Kind) string {
	plural, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Group: kind.Group, Kind: kind.Name})
	return fmt.Sprint(plural.GroupResource(), []string{"list", "watch"})
}

func TestWatchRoleHasJustTheTableOfKinds(t *testing.T) {
	role, _, _ := readWatchManifest(t)
	var want []string
	for _, kind := range gke.Kinds {
		want = append(want, rightToWatch(kind))
	}
	got := rightsOf(t, role)
	slices.Sort(want)
	slices.Sort(got)
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("rights: -want, +got:\n%s", diff)
	}
}

func TestJustWhatAnEarlierRoleLacksMayGoUnwatched(t *testing.T) {
	rights := rightsOf(t, manifest.Read(t, filepath.Join("testdata", "earlier-watch.yaml"))[0])
	for _, kind := range gke.Kinds {
		lacks := !slices.Contains(rights, rightToWatch(kind))
		if kind.MayGoUnwatched != lacks {
			t.Errorf("MayGoUnwatched of %s in %s is %t, want %t", kind.Name, kind.Group, kind.MayGoUnwatched, lacks)
		}
	}
}

func TestWatchRoleIsBoundToTheFunction(t *testing.T) {
	role, binding, config := readWatchManifest(t)
	account := manifest.Field(config, "spec.serviceAccountTemplate.metadata.name")
	cases := map[string]struct {
		reason    string
		want, got any
	}{
		"Role": {
			reason: "The binding grants the shipped role.",
			want:   map[string]any{"apiGroup": "rbac.authorization.k8s.io", "kind": "ClusterRole", "name": role.GetName()},
			got:    manifest.Field(binding, "roleRef"),
		},
		"Account": {
			reason: "It goes to the account that Crossplane creates for the function, and to no other.",
			want:   []any{map[string]any{"kind": "ServiceAccount", "name": account, "namespace": "crossplane-system"}},
			got:    manifest.Field(binding, "subjects"),
		},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			if diff := cmp.Diff(tc.want, tc.got); diff != "" {
				t.Errorf("%s\n-want, +got:\n%s", tc.reason, diff)
			}
		})
	}
}

// The message size and the memory limit go together, and the docs give both for the same size of fleet. The whole
// pod is compared, as a serviceAccountName in it would replace the account that the role is bound to.
func TestWatchPodIsTheOneOfTheDocsWithTheFlag(t *testing.T) {
	const pod = "spec.deploymentTemplate.spec.template.spec"
	shown := shownInInstall(t, "DeploymentRuntimeConfig")[0]
	container := manifest.Field(shown, pod+".containers").([]any)[0].(map[string]any)
	args, _ := container["args"].([]any)
	container["args"] = append([]any{"--watch"}, args...)
	// Crossplane takes a container of any other name for a sidecar.
	container["name"] = "package-runtime"

	_, _, config := readWatchManifest(t)
	if diff := cmp.Diff(map[string]any{"containers": []any{container}}, manifest.Field(config, pod)); diff != "" {
		t.Errorf("-docs/install.md, +deploy/watch.yaml:\n%s", diff)
	}
}
