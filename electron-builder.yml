# `npm run package` reads this. On Linux it makes the .deb and the .tar.gz from the folder that electron-builder lays out.
appId: org.stallsight.Stallsight
copyright: The Stallsight authors
icon: assets/icon.png
artifactName: stallsight-${version}-${os}-${arch}.${ext}
directories:
  buildResources: packaging
files: [out, assets, examples, LICENSE, '!**/*.map']
# The examples are opened as files like any others, and the bundle is too few files to gain from an archive.
asar: false
npmRebuild: false
publish: null

linux:
  target: dir
  executableName: stallsight-desktop
  electronLanguages: [en-US]
  extraFiles: [{ from: packaging/linux/stallsight, to: stallsight }]

# The two below have never been built or run.
mac:
  target: dmg
  category: public.app-category.developer-tools
  # Signed for no one, which is the least that Apple silicon starts.
  identity: '-'
  hardenedRuntime: false
  extraResources: [{ from: packaging/macos/stallsight, to: bin/stallsight }]
  fileAssociations: &sessions
    - { ext: stallsight, name: Stallsight session, description: Stallsight session }

win:
  target: nsis
  extraResources: [{ from: packaging/windows/stallsight.cmd, to: bin/stallsight.cmd }]
  fileAssociations: *sessions

nsis:
  oneClick: false
  allowToChangeInstallationDirectory: true
  deleteAppDataOnUninstall: false
