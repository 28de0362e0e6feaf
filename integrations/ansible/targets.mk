lint: lint-ansible
dist: dist-ansible
.PHONY: lint-ansible dist-ansible

lint-ansible:
	$(RUN) mypy --config-file integrations/ansible/mypy.ini

dist-ansible:
	$(RUN) ansible-galaxy collection build --force --output-path dist integrations/ansible
