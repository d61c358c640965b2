//go:build release

package guides_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// gcloud stands in for the real one. The project team has no API but Compute's. FAULTY names a call, and FAULT is what that does first.
const gcloud = `#!/bin/bash
net=projects/host/global/networks
if [[ -n $FAULTY && $* == $FAULTY* ]]; then eval "$FAULT"; fi
case "$*" in
"services list"*"--project host"*) printf '%s.googleapis.com\n' compute container networkconnectivity ;;
"services list"*) echo compute.googleapis.com ;;
"compute routers list"*"--project host"*) printf 'us-east1\tedge\nus-east1\tnat\n' ;;
"compute routers list"*) ;;
container*"--project team"* | network-connectivity*"--project team"*) echo "ERROR: the API isn't enabled" >&2; exit 1 ;;
*"--project team"*) echo '[]' ;;
"compute routers get-status edge --region us-east1"*) echo '{"kind": "compute#routerStatusResponse", "result": {"network": "'$net'/prod", "bestRoutes": [{"destRange": "10.50.0.0/16"}]}}' ;;
"compute routers get-status nat"*) echo '{"kind": "compute#routerStatusResponse", "result": {"network": "'$net'/prod"}}' ;;
"compute networks subnets list"*) echo '[{"kind": "compute#subnetwork", "name": "old", "region": "us-east1", "network": "'$net'/prod", "ipCidrRange": "10.0.0.0/20"}]' ;;
"network-connectivity spokes list"*) for n in prod dev; do echo '[{"name": "projects/host/locations/global/spokes/'$n'", "hub": "core", "linkedVpcNetwork": {"uri": "'$net/$n'"}}]'; done ;;
*) echo "WARNING: This command is using service account impersonation." >&2; echo '[]' ;;
esac
`

func TestAdoptingScript(t *testing.T) {
	guide, bin := readPage(t, "adopting.md"), buildCommand(t)
	unindented := func(text string) string { return regexp.MustCompile(`(?m)^   `).ReplaceAllString(text, "") }
	run := func(t *testing.T, faulty, fault string) (printed, log string, err error) {
		t.Helper()
		dir := files{
			"adopt.sh": unindented(guide.block(t, "bash", "--output input")), "input.yaml": "pools: {nodes: {cidrs: [10.0.0.0/12]}}\n",
			"bin/gcloud": gcloud, "bin/kubectl": "#!/bin/sh\necho '" + list(cluster("billing", "us-east1", "172.16.0.0/28")) + "'\n",
		}.write(t)
		t.Setenv("FAULTY", faulty)
		t.Setenv("FAULT", fault)
		command := replace(t, guide.block(t, "sh", "bash adopt.sh"), "host-project team-a team-b", "host team")
		log, err = shell(t, filepath.Join(dir, "bin")+string(os.PathListSeparator)+bin, dir, "chmod +x bin/*\n"+command)
		return read(t, dir, "adopted.yaml"), log, err
	}

	t.Run("Passes", func(t *testing.T) {
		printed, log, err := run(t, "", "")
		if err != nil || log != "" {
			t.Fatalf("%v\n%s", err, log)
		}
		for _, want := range []string{"10.0.0.0/12", "- 10.0.0.0/20 #", "- 10.50.0.0/16 #", "- projects/host/global/networks/dev"} {
			if !strings.Contains(printed, want) {
				t.Errorf("want %q in:\n%s", want, printed)
			}
		}
	})
	for faulty, fault := range map[string]string{
		// The real one exits with 0 after a partial failure, unless it is told not to.
		"compute networks subnets":        `[[ $CLOUDSDK_COMPUTE_ALLOW_PARTIAL_ERROR == false ]] && exit 1`,
		"container clusters":              `echo "WARNING: The following zones did not respond: us-east1-b. List results may be incomplete." >&2`,
		"compute routers list":            `echo "WARNING: Some requests did not succeed." >&2`,
		"compute routers get-status edge": "exit 1",
		"services list":                   "exit 1",
	} {
		t.Run(faulty, func(t *testing.T) {
			printed, log, err := run(t, faulty, fault)
			if err == nil || printed != "" || !strings.Contains(log, "gcloud "+faulty) {
				t.Errorf("the script gave %v, and printed:\n%s\n%s", err, printed, log)
			}
		})
	}
}
