# The layout of a filesystem mirror, from which `init -plugin-dir` installs.
PROVIDER = example.com/rollproof/rollproof/$(VERSION)/$(shell go env GOOS)_$(shell go env GOARCH)
BUILD_PROVIDER = go -C integrations/terraform build -ldflags=-s \
	-o $(abspath $(1))/$(PROVIDER)/terraform-provider-rollproof_v$(VERSION)$(shell go env GOEXE)

lint: lint-terraform
fmt: fmt-terraform
build: build-terraform
dist: dist-terraform

.PHONY: lint-terraform fmt-terraform build-terraform dist-terraform

lint-terraform: go-module
	test -z "$$(gofmt -l integrations/terraform | tee /dev/stderr)"
	go -C integrations/terraform vet ./...

fmt-terraform:
	gofmt -w integrations/terraform

# After the package's own build, since two runs of go would each compile what they share.
build-terraform: build-go
	$(call BUILD_PROVIDER,$(PROGRAMS)/go/providers)

dist-terraform: go-module ## Build the provider for OpenTofu and Terraform into dist/providers
	$(call BUILD_PROVIDER,dist/providers)
