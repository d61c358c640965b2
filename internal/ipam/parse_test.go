package ipam

import (
	"fmt"
	"strings"
	"testing"
)

func TestParseAndCheckUsable(t *testing.T) {
	for text, want := range map[string]string{
		"10.0.0.0/8":          "",
		"240.0.0.0/8":         "",
		"10.0.0.0":            "must be a CIDR",
		"10.0.0.0 /8":         "must be a CIDR",
		"010.0.0.0/8":         "must be a CIDR",
		"10.0.0.0/33":         "must be a CIDR",
		"10.0.0.1/8":          "did you mean 10.0.0.0/8",
		"fd00::/8":            "must be IPv4",
		"::ffff:10.0.0.0/104": "must be IPv4",
		"0.0.0.0/0":           "GCP forbids",
		"127.0.0.0/28":        "loopback",
		"199.36.153.0/24":     "restricted.googleapis.com",
		"35.235.240.0/24":     "Identity-Aware Proxy",
		"35.199.200.0/24":     "Cloud DNS",
		"35.199.224.0/19":     "Serverless VPC Access",
		"240.0.0.0/4":         "broadcast",
		"34.118.224.0/24":     "GKE's services",
	} {
		prefix, err := Parse(text)
		if err == nil {
			err = CheckUsable(prefix)
		}
		if (err == nil) != (want == "") || !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestParseSize(t *testing.T) {
	for text, want := range map[string]int{"/20": 20, "/0": 0, "/32": 32, "20": -1, "/": -1, "/33": -1, "/+9": -1, "/020": -1, "/-1": -1} {
		if size, ok := ParseSize(text); ok != (want >= 0) || ok && size != want {
			t.Errorf("ParseSize(%q) = %d, %t, want %d", text, size, ok, want)
		}
	}
}
