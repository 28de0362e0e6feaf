package rollproof

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// project writes a chart, these files and a spec with one release, and gives the spec's path.
func project(t *testing.T, release string, files map[string]string) string {
	folder := t.TempDir()
	write := func(name, content string) {
		must(0, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o700))
		must(0, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o700))
	}
	write("chart/Chart.yaml", "{apiVersion: v2, name: web, version: 1.0.0}")
	write("spec.yaml", `{apiVersion: rollproof/v1, kind: Installation, metadata: {name: shop}, spec: {namespace: shop,
  appConfig: [{name: flags, applicationId: abcdefg, environmentId: abcdefg, configurationProfileId: abcdefg,
    configurationVersion: "1", deploymentStrategyId: abcdefg, description: ""}],
  releases: [{name: web, chart: ./chart, `+release+`}]}}`)
	for name, content := range files {
		write(name, content)
	}
	return filepath.Join(folder, "spec.yaml")
}

func TestAPlanFromDiskCoversWhatHelmWouldRead(t *testing.T) {
	hash := func(files map[string]string) string {
		files["chart/.helmignore"] = "*.bak"
		return must(engine.PlanFromDisk(t.Context(), project(t, "", files), PlanOptions{})).Hash
	}
	packed := hash(map[string]string{"chart/files/logo": "\x89\xff"})
	if packed == hash(map[string]string{"chart/files/logo": "\x89\xfe"}) {
		t.Error("a binary file is not read as it is")
	}
	if packed != hash(map[string]string{"chart/files/logo": "\x89\xff", "chart/old.bak": ""}) {
		t.Error("an ignored file is read")
	}
	_, err := engine.PlanFromDisk(t.Context(), "absent.yaml", PlanOptions{})
	failure(t, err, ErrMissingFile, "absent.yaml")
	_, err = engine.PlanFromDisk(t.Context(), project(t, "valuesFiles: [gone.yaml]", nil), PlanOptions{})
	failure(t, err, ErrMissingFile, "gone.yaml")
	_, err = engine.PlanFromDisk(t.Context(), project(t, "", map[string]string{"chart/\xff": ""}), PlanOptions{})
	failure(t, err, ErrMissingFile, "not UTF-8")
}

func TestAHugeFileIsRefusedUnread(t *testing.T) {
	spec := project(t, "", map[string]string{"chart/dump": ""})
	must(0, os.Truncate(filepath.Join(filepath.Dir(spec), "chart/dump"), 1<<40))
	_, err := engine.PlanFromDisk(t.Context(), spec, PlanOptions{})
	failure(t, err, ErrLimitExceeded, "dump: past the input size limit")
}

func TestAPlanSurvivesBeingStored(t *testing.T) {
	spec := project(t, "set: [id=9007199254740993], valuesFiles: [values.yaml]", map[string]string{"values.yaml": "{ratio: 0.1, gone: null}"})
	plan, _, err := engine.Prepare(t.Context(), spec, PrepareOptions{})
	saved := filepath.Join(t.TempDir(), "plan.json")
	must(0, os.WriteFile(saved, must(json.Marshal(must(plan, err))), 0o600))

	again, _, err := engine.Prepare(t.Context(), saved, PrepareOptions{})
	command := must(engine.HelmCommand(t.Context(), must(again, err), HelmCommandOptions{Release: "web"}))
	if !strings.Contains(command.Stdin, "9007199254740993") || again.ExecutionID != plan.ExecutionID || plan.ExecutionID == "" {
		t.Error(command.Stdin, again.ExecutionID)
	}
	_, _, err = engine.Prepare(t.Context(), saved, PrepareOptions{ExecutionID: "another"})
	failure(t, err, ErrInvalidInput, "executionId")

	must(0, os.WriteFile(saved, append([]byte("\uFEFF"), must(json.Marshal(plan))...), 0o600))
	_, _, err = engine.Prepare(t.Context(), saved, PrepareOptions{})
	failure(t, err, ErrInvalidInput, "byte order mark")
}

func TestDecodingDropsNoCheck(t *testing.T) {
	for text, into := range map[string]any{
		`{"later": true}`: &Expectation{},
		`{"workloads": [{"kind": "Job", "name": "a", "later": true}]}`: &Expectation{},
		`{"readiness": {"later": true}}`:                               &Plan{},
		`{"appConfig": [{"later": true}]}`:                             &Plan{},
	} {
		if err := json.Unmarshal([]byte(text), into); err == nil || !strings.Contains(err.Error(), "later") {
			t.Error(text, err)
		}
	}
	must(0, json.Unmarshal([]byte(`{"later": true, "releases": [{"later": true}]}`), &Plan{}))
}

func TestSecretsAreReadAndNotPrinted(t *testing.T) {
	t.Setenv("PASSWORD", marker+"-env")
	spec := project(t, "secretValues: [{path: a, env: PASSWORD}, {path: b, file: key}, {path: c, command: [./fetch]}]",
		map[string]string{"key": marker + "-file", "fetch": "#!/bin/sh\necho " + marker + "-command"})
	plan, secrets, err := engine.Prepare(t.Context(), spec, PrepareOptions{Command: RunCommand})
	options := HelmCommandOptions{Release: "web", Secrets: secrets}
	command := must(engine.HelmCommand(t.Context(), must(plan, err), options))
	if strings.Count(command.Stdin, marker) != 3 {
		t.Error(command.Stdin)
	}
	var printed strings.Builder
	fmt.Fprintf(&printed, "%v %+v %#v %s %+v", options, options, secrets, must(json.Marshal(plan)), command)
	fmt.Fprintf(&printed, "%s %s", HelmRequest{Stdin: []byte(marker)}, KubernetesRequest{Body: []byte(marker)})
	slog.New(slog.NewJSONHandler(&printed, nil)).Info("", "options", options, "secrets", secrets)
	slog.New(slog.NewTextHandler(&printed, nil)).Info("", "options", options, "secrets", secrets)
	if strings.Contains(printed.String(), marker) {
		t.Error(printed.String())
	}

	_, options.Secrets, err = engine.Prepare(t.Context(), spec, PrepareOptions{})
	_, err = engine.HelmCommand(t.Context(), must(plan, err), options)
	failure(t, err, ErrInvalidInput, "fetch")
}

func TestAFailedCommandIsNotQuoted(t *testing.T) {
	quoting := func(context.Context, SecretSource) ([]byte, error) { return nil, errors.New(marker) }
	for _, c := range []struct {
		script  string
		options PrepareOptions
		code    ErrorCode
		text    string
	}{
		{"echo " + marker + " >&2; exit 3", PrepareOptions{Command: RunCommand}, ErrHost, "exit status 3"},
		{"sleep 600 & sleep 600", PrepareOptions{Command: RunCommand, CommandTimeout: time.Second}, ErrTimeout, "within 1s"},
		{"yes " + marker, PrepareOptions{Command: RunCommand}, ErrLimitExceeded, "secret size"},
		{"", PrepareOptions{Command: quoting}, ErrHost, "in the callback"},
	} {
		spec := project(t, "secretValues: [{path: c, command: [./fetch]}]", map[string]string{"fetch": "#!/bin/sh\n" + c.script})
		_, _, err := engine.Prepare(t.Context(), spec, c.options)
		if failure(t, err, c.code, c.text); strings.Contains(must(engine.Report(err, ReportOptions{})), marker) {
			t.Error(err)
		}
	}
}
