package compat

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"regexp"
	"strings"
	"testing"
	"time"

	"sigs.k8s.io/yaml"
)

// run returns a command's standard output and exit code. Words before the first
// argument may set the environment, as in a shell.
func run(t *testing.T, line string) (stdout []byte, code int) {
	t.Helper()
	args, env := strings.Fields(line), []string{}
	for regexp.MustCompile(`^[A-Z_]+=`).MatchString(args[0]) {
		env, args = append(env, args[0]), args[1:]
	}
	var out, stderr bytes.Buffer
	cmd := command(t, args...)
	cmd.Env, cmd.Stdout, cmd.Stderr = env, &out, &stderr
	check(t, cmd.Start())
	// A serve that should have refused would never end.
	defer time.AfterFunc(time.Minute, func() { _ = cmd.Process.Kill() }).Stop()
	if err := cmd.Wait(); err != nil {
		t.Logf("%s: %v: %s", line, err, &stderr)
	}
	return out.Bytes(), cmd.ProcessState.ExitCode()
}

var (
	flagInHelp    = regexp.MustCompile(`(?m)^  (?:(-\w), |    )--(?:\[no-\])?([a-z0-9-]+)(?:=("[^"]*"|\S+))?(.*(?:\n {8,}.*)*)`)
	envInHelp     = regexp.MustCompile(`\$[A-Z_]+`)
	isPlaceholder = regexp.MustCompile(`^[A-Z]`).MatchString
)

func TestFlags(t *testing.T) {
	var facts []string
	for _, name := range []string{"serve", "plan", "audit"} {
		help, _ := run(t, name+" --help")
		for _, match := range flagInHelp.FindAllStringSubmatch(string(help), -1) {
			short, long, value, text := match[1], match[2], match[3], match[4]
			say := func(fact string) { facts = append(facts, name+" --"+long+" "+fact) }
			switch {
			case value == "":
				say("is a switch")
			case isPlaceholder(value):
				say("takes a value")
			default:
				say("takes a value")
				say("defaults to " + value)
			}
			if short != "" {
				say("is also " + short)
			}
			for _, variable := range envInHelp.FindAllString(text, -1) {
				say("reads " + variable)
			}
		}
	}
	keepsFacts(t, "flags.txt", facts)
}

// The help doesn't list a flag's values, so each of them is tried here.
func TestExitCodes(t *testing.T) {
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	defer taken.Close()

	const serve = "serve --metrics-address= --address=127.0.0.1:0"
	var facts []string
	for _, line := range []string{
		"--help",
		"--version",
		serve,
		serve + " --insecure --no-such-flag",
		serve + " --insecure --max-recv-message-size=0",
		serve + " --tls-certs-dir=missing",
		"TLS_SERVER_CERTS_DIR=missing " + serve,
		"serve --metrics-address= --address=TAKEN --insecure",
		"plan cluster.yaml",
		"plan --input=input.yaml --observed=cluster.yaml cluster.yaml",
		"plan --fleet=managed.yaml --fleet=gcloud.json cluster.yaml",
		"plan --input=invalid-input.yaml cluster.yaml",
		"plan --no-such-flag cluster.yaml",
		"plan missing.yaml",
		"plan",
		"audit cluster.yaml",
		"audit --output=table cluster.yaml",
		"audit --output=json cluster.yaml",
		"audit --output=reserved cluster.yaml",
		"audit --output=no-such-format cluster.yaml",
		"audit managed.yaml gcloud.json",
		"audit -o json managed.yaml gcloud.json",
		"audit -o reserved managed.yaml gcloud.json",
		"audit --network=prod cluster.yaml",
		"audit --network=no-such-network cluster.yaml",
		"audit --input=invalid-input.yaml cluster.yaml",
		"audit missing.yaml",
		"audit",
	} {
		_, code := run(t, strings.Replace(line, "TAKEN", taken.Addr().String(), 1))
		facts = append(facts, fmt.Sprintf("%d from %s", code, line))
	}
	facts = append(facts, fmt.Sprintf("%d from SIGTERM", start(t).terminate(t)))
	keepsFacts(t, "exit-codes.txt", facts)
}

const auditFiles = " --input=input.yaml managed.yaml gcloud.json"

func TestAuditJSON(t *testing.T) {
	stdout, _ := run(t, "audit --output=json"+auditFiles)
	var report object
	check(t, json.Unmarshal(stdout, &report))
	// The count of findings takes in the types that were added since.
	summary := report["summary"].(object)
	for _, added := range []string{`"FailedCheck"`, `"Unseen"`} {
		summary["findings"] = summary["findings"].(float64) - float64(strings.Count(string(stdout), added))
	}
	keepsValues(t, "audit.yaml", report)
}

// The comments in the list are for people, and may change.
func TestAuditReserved(t *testing.T) {
	stdout, _ := run(t, "audit --output=reserved"+auditFiles)
	var list object
	check(t, yaml.Unmarshal(stdout, &list))
	keepsValues(t, "reserved.yaml", list)
}
