export * from '../../app/time/labels';
