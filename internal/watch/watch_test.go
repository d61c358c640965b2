package watch

import (
	"testing"
	"time"

	"github.com/crossplane/function-sdk-go/logging"
	"k8s.io/client-go/rest"
)

// The tests in internal/function shorten these waits, so none of them would notice a change.
func TestTheWaitsAreThoseThatTheDocsGive(t *testing.T) {
	w, err := New(&rest.Config{Host: "127.0.0.1:1"}, logging.NewNopLogger())
	if err != nil {
		t.Fatal(err)
	}
	if w.DiscoverEvery != 10*time.Second || w.LostAfter != time.Minute {
		t.Errorf("it looks for kinds every %s and trusts a lost watch for %s; change docs/watching.md and internal/wire/README.md too", w.DiscoverEvery, w.LostAfter)
	}
}
