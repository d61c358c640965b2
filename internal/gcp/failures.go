package gcp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/oauth2"
	"google.golang.org/api/googleapi"

	"function-gke/internal/gke"
	"function-gke/internal/words"
)

var errPartial = errors.New("partial")

// gapKeys list the places that a page leaves out, in Compute, Network Connectivity and GKE.
var gapKeys = []string{"unreachables", "unreachable", "missingZones"}

// IsPartial reports whether a page admits that something is missing from it.
func IsPartial(answer map[string]any) bool {
	page := entry(answer)
	warnings := []string{page.text("warning.code")}
	scopes, _ := page["items"].(map[string]any)
	for _, scope := range scopes {
		listed, _ := scope.(map[string]any)
		warnings = append(warnings, entry(listed).text("warning.code"))
	}
	return slices.ContainsFunc(gapKeys, func(key string) bool { return !page.lacks(key) }) ||
		slices.ContainsFunc(warnings, func(code string) bool { return code != "" && code != "NO_RESULTS_ON_PAGE" })
}

// A failure has a cause and a remedy, in words of our own. A server's might
// repeat the token, and would change the condition with every try.
type failure struct {
	text   string
	nature nature
}

func (f *failure) Error() string { return f.text }

// A nature is what a caller may do about a failure.
type nature int

const (
	// lasting is any failure that has none of the other natures.
	lasting nature = iota
	// passing may be over by the next try.
	passing
	// notGranted says that the credential was never set up for the call.
	notGranted
)

func natureOf(err error) nature {
	failed, isFailure := errors.AsType[*failure](err)
	if !isFailure {
		return lasting
	}
	return failed.nature
}

func explainToken(err error) error {
	const noToken = "cannot get a token for the credential; check that its private key is whole, and that the token's server can be reached"
	refused, isRefusal := errors.AsType[*oauth2.RetrieveError](err)
	switch {
	case !isRefusal:
		return errors.New(noToken)
	case refused.Response.StatusCode >= http.StatusInternalServerError:
		return &failure{noToken, passing}
	}
	return fmt.Errorf("the credential was refused a token (HTTP %d); check that its account and key exist and are enabled", refused.Response.StatusCode)
}

// explain returns nil for an API that the project does without.
func (l *listing) explain(c call, err error) error {
	refusal, isRefusal := errors.AsType[*googleapi.Error](err)
	_, isUnreachable := errors.AsType[*url.Error](err)
	_, isReset := errors.AsType[*net.OpError](err)
	const unreadable = "gave an answer that can't be read; check any proxy or --gcp-endpoint"
	var cause *failure
	switch {
	case err == nil:
	case isRefusal && hasReason(refusal, "accessNotConfigured", "SERVICE_DISABLED"):
		cause = l.explainDisabled(c, refusal)
	case isRefusal:
		cause = explainRefusal(refusal)
	case errors.Is(err, errPartial):
		cause = &failure{"gave a partial answer, as GCP can't reach all of its data; wait until it can", passing}
	case errors.Is(err, context.DeadlineExceeded):
		cause = &failure{fmt.Sprintf("timed out after %s; if that lasts, check the way to the API", timeout), lasting}
	case isUnreachable:
		cause = &failure{"couldn't connect; check the way to the API, and any proxy or --gcp-endpoint", passing}
	case isReset, errors.Is(err, io.ErrUnexpectedEOF): // The connection was dropped in the middle of the answer.
		cause = &failure{unreadable, passing}
	default:
		cause = &failure{unreadable, lasting}
	}
	if cause == nil {
		return nil
	}
	return &failure{fmt.Sprintf("%s (permission %s) in the project %s %s", c.name, c.permission, words.Quote(l.project), cause.text), cause.nature}
}

// explainRefusal goes by the reason first, as GCP answers 403 for much besides a missing permission.
func explainRefusal(e *googleapi.Error) *failure {
	switch {
	case e.Code == http.StatusTooManyRequests || hasReason(e, "rateLimitExceeded", "userRateLimitExceeded", "quotaExceeded", "dailyLimitExceeded", "RATE_LIMIT_EXCEEDED"):
		return &failure{"is over its quota; wait, or raise the quota for read requests", passing}
	case isStoppedByPerimeter(e):
		return &failure{"was stopped by VPC Service Controls, which no role can change; call from inside the project's perimeter, or give that an ingress rule for the credential", lasting}
	case hasReason(e, "USER_PROJECT_DENIED"):
		return &failure{"may not use its quota project; grant serviceusage.services.use in that one, or correct GOOGLE_CLOUD_QUOTA_PROJECT or the credential's quota_project_id", lasting}
	case e.Code == http.StatusForbidden:
		return &failure{"was denied; check the project's ID, and grant that permission there", notGranted}
	case e.Code == http.StatusUnauthorized:
		return &failure{"didn't accept the token; check the credential", lasting}
	case e.Code == http.StatusNotFound:
		return &failure{"found no such project or resource; check the project's ID", lasting}
	}
	text := fmt.Sprintf("failed with HTTP %d; if that lasts, check GCP's status", e.Code)
	if e.Code >= http.StatusInternalServerError {
		return &failure{text, passing}
	}
	return &failure{text, lasting}
}

// isStoppedByPerimeter looks at the message too, as not every API gives a reason for it.
func isStoppedByPerimeter(e *googleapi.Error) bool {
	return hasReason(e, "SECURITY_POLICY_VIOLATED", "vpcServiceControls") || strings.Contains(e.Message, "vpcServiceControlsUniqueIdentifier")
}

// gcloudsProject is the caller's where a user's own credentials name no quota project.
const gcloudsProject = "764086051850"

// explainDisabled returns nil if the API is disabled in the project itself, which then has
// nothing in it. Disabled for the caller's project, it says nothing of this one.
func (l *listing) explainDisabled(c call, e *googleapi.Error) *failure {
	var consumer string
	for _, detail := range detailsOf(e) {
		consumer = cmp.Or(consumer, strings.TrimPrefix(detail.text("metadata.consumer"), "projects/"))
	}
	mayBeCallers := consumer != "" && consumer != l.project && l.caller != l.project
	switch {
	case consumer == gcloudsProject, gke.IsProjectID(consumer) && consumer != l.project:
		return &failure{"was refused, as its API is disabled in the credential's project; enable it there, or give a user's credential a quota project", notGranted}
	case c == listClusters && mayBeCallers:
		// GKE wants its API enabled for the caller too, and a number doesn't tell which of the two projects lacks it.
		return &failure{"was refused, as its API is disabled there or in the credential's project; enable it in both", notGranted}
	case c == listClusters, c == listInternalRanges:
		return nil
	}
	// No network is without Compute, which gives this answer for a project that it can't find too.
	return &failure{"was refused, as the Compute Engine API is disabled or there is no such project; check the project's ID, and enable that API", lasting}
}

// hasReason looks in Compute's list of errors, and in the details that the other APIs give.
func hasReason(e *googleapi.Error, reasons ...string) bool {
	return slices.ContainsFunc(e.Errors, func(item googleapi.ErrorItem) bool { return slices.Contains(reasons, item.Reason) }) ||
		slices.ContainsFunc(detailsOf(e), func(detail entry) bool { return slices.Contains(reasons, detail.text("reason")) })
}

func detailsOf(e *googleapi.Error) []entry { return entry{"details": e.Details}.list("details") }
