import { z } from 'zod';
import { shapes } from '../../../../app/readers/beam/samples/tick';

/** Defines `Describe(Table)`, which gives `gone` for a table that has been deleted. It reads no object. */
export const DESCRIBE = String.raw`
  Describe = fun(Table) ->
      try maps:from_list(ets:info(Table)) of
          #{name := Name, type := Type, size := Size, read_concurrency := Read, write_concurrency := Write} ->
              #{name => Name, type => Type, size => Size, readConcurrency => Read, writeConcurrency => Write}
      catch _:_ -> gone
      end
  end`;

/** Null for a table that is gone. */
export const description = shapes()
  .tableFacts.extend({ name: z.string(), readConcurrency: z.stringbool() })
  .nullable()
  .catch(null);
