package wire

import (
	"slices"
	"strings"

	"function-gke/internal/fleet"
)

// quoting leads from a wait's own words to Crossplane's error, which ends the message.
const quoting = ". Crossplane's last error was: "

// A WaitInVain is a wait for the fleet that has brought neither a read nor a turn.
type WaitInVain struct {
	kinds []string
	// Failure is Crossplane's last error, for this composite or for another that asked for the same. Any response would take its place in the condition Synced.
	Failure string
}

func newWaitInVain(queries []fleet.Query, failure string) *WaitInVain {
	w := &WaitInVain{Failure: failure}
	for _, query := range queries {
		kind := query.Kind + " of " + query.APIVersion
		if query.IsList() && !slices.Contains(w.kinds, kind) {
			w.kinds = append(w.kinds, kind)
		}
	}
	return w
}

func (w *WaitInVain) String() string {
	text := "waiting for a read of the fleet (" + strings.Join(w.kinds, ", ") + "), which hasn't come; Crossplane will try again"
	if w.Failure != "" {
		text += quoting + w.Failure
	}
	return text
}

// failure returns the error in which the composite's last reconcile ended, or "". A function's
// Fatal result is no error of Crossplane's, though that of a wait in vain may pass one on.
func (c Call) failure() string {
	synced, _ := c.observedCondition("Synced")
	_, quoted, isQuoted := strings.Cut(synced.Message, quoting)
	switch {
	case synced.True:
		return ""
	case isQuoted:
		return quoted
	case strings.Contains(synced.Message, "returned a fatal result"), !strings.Contains(synced.Message, "cannot run Composition pipeline step"):
		return ""
	}
	return synced.Message
}
