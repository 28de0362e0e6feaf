# The command, the wheel and the addon, built to run on other machines than this one. See docs/install.md.

CROSS := tools/cross
# The pinned Rust has a standard library for this system only. Building another takes the unstable -Zbuild-std.
ZIGBUILD := RUSTC_BOOTSTRAP=1 $(CROSS) cargo-zigbuild
DIST_ARCH := $(shell uname -m)
DIST_PROFILE := $(patsubst quick,dev,$(ROLLPROOF_PROFILE))
# That of manylinux2014, and the oldest that Rust runs on.
OLDEST_GLIBC := 2.17
GLIBC_TARGET := $(DIST_ARCH)-unknown-linux-gnu
MUSL_TARGET := $(DIST_ARCH)-unknown-linux-musl
CHECK_LINKING := python3 packaging/check_linking.py

lint: lint-packaging
dist: dist-cli dist-py dist-js

.PHONY: checksums dist-cli dist-py dist-addon dist-js check-systems test-install lint-packaging

# As the recipe of `dist`, this runs after all that any folder adds to it.
dist checksums:
	cd dist && find * -type f ! -name SHA256SUMS -print0 | LC_ALL=C sort -z | xargs -0 sha256sum > SHA256SUMS

# Zig brings musl, which Rust would otherwise look for beside its standard library.
dist/rollproof: $(ENGINE) $(shell find cli -type f) $(wildcard tools/*cross*)
	$(ZIGBUILD) rustc --locked -Zbuild-std --profile $(DIST_PROFILE) --target $(MUSL_TARGET) -p rollproof-cli \
		-- -Clink-self-contained=no
	mkdir -p dist
	install $(TARGET)/$(MUSL_TARGET)/$(DIST_PROFILE:dev=debug)/rollproof $@
	$(CHECK_LINKING) --static $@

dist-cli: dist/rollproof
	tar -czf dist/rollproof-$(VERSION)-linux-$(DIST_ARCH).tar.gz --owner=0 --group=0 LICENSE -C dist rollproof

# The old wheel is removed first, since `pip install dist/*.whl` refuses two.
dist-py:
	rm -f dist/rollproof-*.whl
	$(CROSS) maturin build --locked --profile $(DIST_PROFILE) --zig --target $(GLIBC_TARGET) \
		--compatibility manylinux2014 --auditwheel check --out dist
	$(CHECK_LINKING) --glibc $(OLDEST_GLIBC) dist/rollproof-*.whl
	$(CROSS) maturin sdist --out dist

# It takes the place of the addon that `make build` links against this machine's glibc.
dist-addon:
	$(CROSS) cargo-zigbuild zigbuild --locked --profile $(DIST_PROFILE) --target $(GLIBC_TARGET).$(OLDEST_GLIBC) \
		-p rollproof-napi
	install -D $(TARGET)/$(GLIBC_TARGET)/$(DIST_PROFILE:dev=debug)/librollproof_napi.so $(JS_ADDON)
	$(CHECK_LINKING) --glibc $(OLDEST_GLIBC) $(JS_ADDON)

dist-js: build-js-portable dist-addon
	mkdir -p dist
	npm pack --silent --ignore-scripts --pack-destination dist ./bindings-js

# The addon's build script wants Node's DLL, which a check never opens. Linking for macOS takes Apple's SDK, and so
# does mimalloc's C, whose build script is therefore overridden.
check-systems: ## Build the command for Windows, and check it and the libraries for Windows and macOS
	$(ZIGBUILD) zigbuild --locked -Zbuild-std --target x86_64-pc-windows-gnullvm -p rollproof-cli
	install -D /dev/null target/libnode/libnode.dll
	LIBNODE_PATH=$(abspath target/libnode) \
		$(ZIGBUILD) check --locked -Zbuild-std --target x86_64-pc-windows-gnullvm -p rollproof-py -p rollproof-napi
	$(ZIGBUILD) check --locked -Zbuild-std --target aarch64-apple-darwin \
		--config 'target.aarch64-apple-darwin.mimalloc.rustc-link-lib=[]' -p rollproof-cli -p rollproof-py -p rollproof-napi

test-install: ## Install what is in dist/, and the same from git, and deploy the example with each
	$(RUN) pytest tests/packages/installed.py $(ARGS)

lint-packaging:
	$(RUN) actionlint .github/workflows/*.yml
	$(RUN) mypy packaging/*.py
