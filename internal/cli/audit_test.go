package cli

import (
	"strings"
	"testing"
	"time"
)

func TestAudit(t *testing.T) {
	const m = "172.16.0.0/28"
	cases := map[string]struct{ reason, text, want string }{
		"TwoUIDs": {"The UID is among the fields that are kept.", documents(pinned("a, uid: x", m), pinned("a, uid: z", m)), "2 clusters, 2 ranges: 1 overlap"},
		"Namesakes": {
			"The table tells them apart.", documents(inProject("dev", pinned("a", m)), inProject("p", pinned("a", m))),
			"of Cluster a in the project dev and master " + m + " of Cluster a in the project p",
		},
		"NoKnownKind": {"A clean result must not be silent.", composition(), "warning: there is no cluster, subnet or other known kind in standard input"},
	}
	for name, tc := range cases {
		t.Run(name, func(t *testing.T) {
			var output strings.Builder
			err := (&Audit{Files: []string{"-"}}).run(streams{in: strings.NewReader(tc.text), out: &output, err: &output}, time.Now())
			if !strings.Contains(output.String(), tc.want) {
				t.Errorf("%s\nwant %q, got %v and:\n%s", tc.reason, tc.want, err, &output)
			}
		})
	}
}
