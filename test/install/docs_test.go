package install_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"function-gke/test/support/checkout"
	"function-gke/test/support/manifest"
)

// shownInInstall returns the objects of a kind that docs/install.md shows. There is at least one.
func shownInInstall(t *testing.T, kind string) (shown []*unstructured.Unstructured) {
	t.Helper()
	page, err := os.ReadFile(filepath.Join(checkout.Root(t), "docs", "install.md"))
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range regexp.MustCompile("(?s)```yaml\n(apiVersion:.*?)```").FindAllSubmatch(page, -1) {
		for _, object := range manifest.Parse(t, block[1]) {
			if object.GetKind() == kind {
				shown = append(shown, object)
			}
		}
	}
	if len(shown) == 0 {
		t.Fatalf("docs/install.md shows no %s", kind)
	}
	return shown
}
